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

export function withJson(command: Command): Command {
  return command.option('--json', 'print JSON');
}

export interface ToolSourceOptions extends ServerCommandOptions {
  readonly tools?: string;
}

export function withToolSource(command: Command): Command {
  return withServerCommand(command).option('--tools <file>', 'saved tool definitions, so that no server is started');
}
