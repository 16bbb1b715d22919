import type { Command } from 'commander';
import { withJson, withPolicy } from '../options.js';
import { withExample } from '../terminal.js';
import type { PinOptions } from './pin/run.js';
import { withServerCommand } from './proxy/server-command.js';

export function register(program: Command): void {
  const command = program
    .command('pin')
    .description('show how tools have changed since they were pinned, and accept that');
  withJson(withServerCommand(withPolicy(command)))
    .option('--yes', 'accept every change without asking')
    .action(async (server: string[], options: PinOptions) => (await import('./pin/run.js')).pin(server, options));
  withExample(command, 'securetoolkit pin', 'securetoolkit pin -- npx -y @modelcontextprotocol/server-filesystem .');
}
