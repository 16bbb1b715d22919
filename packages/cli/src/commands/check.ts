import type { Command } from 'commander';
import { withJson, withPolicy, withToolSource } from '../options.js';
import { withExample } from '../terminal.js';
import type { CheckOptions } from './check/run.js';

export function register(program: Command): void {
  const command = withJson(withToolSource(withPolicy(program.command('check'))))
    .description("report every error in the policy, against the servers' real tools")
    .usage('[options] [-- command...]')
    .action(async (words: string[], options: CheckOptions) => (await import('./check/run.js')).check(words, options));
  withExample(command, 'securetoolkit check', 'securetoolkit check --policy mail.yaml --tools tools.json');
}
