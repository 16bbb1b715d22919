import type { Command } from 'commander';
import { withJson, withPolicy, withToolSource } from '../options.js';
import { withExample } from '../terminal.js';
import type { ExplainOptions } from './explain/run.js';

export function register(program: Command): void {
  const command = program
    .command('explain')
    .description('show the decision for one call, rule by rule, without running it')
    .usage('[options] <tool> [json] [-- command...]')
    .argument('<tool>', "the tool's name")
    .argument('[json]', 'its arguments, as a JSON object', '{}');
  withJson(withToolSource(withPolicy(command)))
    .option('--private', 'as if the agent had already read a private result')
    .option('--said <text>', 'as if the user had typed this, which only a library host hears')
    .option('--user <name>', 'the user for whom $user stands (default: your account)')
    .option('--tenant <name>', 'the tenant for which $tenant stands')
    .option('--state <dir>', 'the state folder, which no call may name; it is not opened (default: yours)')
    .action(async (tool: string, args: string, words: string[], options: ExplainOptions) => {
      await (await import('./explain/run.js')).explain(tool, args, words, options);
    });
  withExample(command, `securetoolkit explain write_file '{"path": "notes/today.md", "content": "Hello"}'`);
}
