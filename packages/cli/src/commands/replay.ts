import type { Command } from 'commander';
import { withJson, withPolicy } from '../options.js';
import { withExample } from '../terminal.js';
import type { ReplayCommandOptions } from './replay/run.js';

export function register(program: Command): void {
  const command = program
    .command('replay')
    .description('run recorded traces through the policy, executing nothing')
    .argument('<traces...>', 'files with one trace a line; - is standard input')
    .requiredOption('--tools <file>', 'the tool definitions, as an MCP server lists them')
    .option('--against <file>', 'another policy: list the decisions that it would alter')
    .option('--user <name>', 'the user for whom $user stands (default: your account)')
    .option('--tenant <name>', 'the tenant for which $tenant stands')
    .option('--verbose', 'list every step that is asked about or denied, and why')
    .action(async (files: string[], options: ReplayCommandOptions) => {
      await (await import('./replay/run.js')).replayFiles(files, options);
    });
  withExample(
    withJson(withPolicy(command)),
    'securetoolkit replay --tools tools.json traces.jsonl',
    'securetoolkit replay --tools tools.json --against stricter.yaml traces.jsonl',
  );
}
