import type { Command } from 'commander';

export interface ServerCommandOptions {
  readonly env?: readonly string[];
}

export function withServerCommand(command: Command): Command {
  return command
    .argument('[command...]', 'the command of one server, after "--" (default: the servers in the policy)')
    .option(
      '--env <name>',
      'hand this environment variable on to that command (repeatable)',
      (name, names?: string[]) => [...(names ?? []), name],
    );
}
