import type { Command } from 'commander';
import { withExample } from '../terminal.js';

export function register(program: Command): void {
  const command = program
    .command('demo')
    .description('watch the gateway guard a real MCP server, in a scratch folder')
    .action(async () => (await import('./demo/run.js')).demo());
  withExample(command, 'securetoolkit demo');
}
