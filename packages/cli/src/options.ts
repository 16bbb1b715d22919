import { Option, type Command } from 'commander';
import { withServerCommand, type ServerCommandOptions } from './commands/proxy/server-command.js';

export interface PolicyOptions {
  readonly policy: string;
}

export interface StoreOptions {
  readonly state?: string;
  readonly store?: string;
}

export function withPolicy(command: Command): Command {
  return command.option('--policy <file>', 'the policy file', 'securetoolkit.yaml');
}

export function withStore(command: Command): Command {
  return command
    .option('--state <dir>', 'the folder of the SQLite store and its key (default: your state folder)')
    .addOption(
      new Option('--store <url>', 'a PostgreSQL URL, with the key in SECURETOOLKIT_KEY; or "memory"').env(
        'SECURETOOLKIT_STORE',
      ),
    );
}

/** Takes `--policy` and `--state` even where they make no difference, so that a script can give both to every command. */
export function withCommonOptions(command: Command): Command {
  for (const flag of ['--policy', '--state']) {
    if (!command.options.some(({ long }) => long === flag)) command.addOption(new Option(`${flag} <path>`).hideHelp());
  }
  return command;
}

/** For a command that also runs bare, where Commander would say only "too many arguments". Call it after adding the subcommands. */
export function namingSubcommands(command: Command): Command {
  return command.allowExcessArguments().hook('preAction', (_, chosen) => {
    const [word] = command.args;
    if (chosen !== command || word === undefined) return;
    const names = command.commands.map((subcommand) => subcommand.name()).join(', ');
    command.error(`error: unknown command ${JSON.stringify(word)}. "${command.name()}" has: ${names}.`);
  });
}

export function withJson(command: Command): Command {
  return command.option('--json', 'print JSON');
}

export interface ToolSourceOptions extends ServerCommandOptions {
  readonly tools?: string;
}

export function withToolSource(command: Command): Command {
  return withServerCommand(command).option('--tools <file>', 'saved tool definitions, so that no server is started');
}
