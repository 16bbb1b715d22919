import type { Command } from 'commander';
import { withJson, withPolicy } from '../options.js';
import { withExample } from '../terminal.js';
import type { InitOptions } from './init/run.js';
import { withServerCommand } from './proxy/server-command.js';

export function register(program: Command): void {
  const command = program
    .command('init')
    .description("write a starter policy for your servers, and print the client's entry")
    .usage('[options] [-- command...]')
    .option('--from <file>', 'the MCP configuration of Claude Desktop, Cursor or VS Code; it is only read');
  withJson(withPolicy(withServerCommand(command)))
    .option('--state <dir>', "the gateway's state folder (default: yours)")
    .option('--force', 'replace the policy file if there is one')
    .action(async (words: string[], options: InitOptions) => (await import('./init/run.js')).init(words, options));
  for (const argument of command.registeredArguments) argument.description = 'a server to protect, after "--"';
  withExample(
    command,
    'securetoolkit init --from .vscode/mcp.json',
    'securetoolkit init -- npx -y @modelcontextprotocol/server-filesystem ~/notes',
  );
}
