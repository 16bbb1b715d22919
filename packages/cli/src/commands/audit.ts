import type { Command } from 'commander';
import { namingSubcommands, withCommonOptions, withJson, withStore } from '../options.js';
import { withExample } from '../terminal.js';
import type { PruneOptions, ShowOptions, VerifyOptions } from './audit/actions.js';

const time = 'a time such as 2027-01-31 or 2027-01-31T09:30 (UTC unless it has an offset), or an age such as 2h or 90d';

export function register(program: Command): void {
  const audit = program
    .command('audit')
    .description('show, filter, verify or prune the audit log')
    .option('--user <name>', 'only this user')
    .option('--tenant <name>', 'only this tenant')
    .option('--tool <name>', 'only this tool')
    .option('--outcome <outcome>', 'only this outcome, such as denied, pending, approved or executed')
    .option('--since <time>', `from ${time}`)
    .option('--until <time>', 'up to, but not including, a time or an age')
    .option('-f, --follow', 'then wait for new records, until interrupted')
    .action(async (options: ShowOptions) => (await import('./audit/actions.js')).show(options));
  withExample(
    withJson(withStore(audit)),
    'securetoolkit audit --outcome denied --since 24h',
    'securetoolkit audit --json > audit.jsonl',
  );

  const verify = withCommonOptions(subcommand(audit, 'verify'))
    .description('check that no record was edited, removed or reordered, and print the head')
    .option('--head <head>', 'a head that an earlier run printed, to find a cut-off tail as well')
    .action(async () => (await import('./audit/actions.js')).verify(verify.optsWithGlobals<VerifyOptions>()));
  withExample(verify, 'securetoolkit audit verify --head "$(cat yesterday.head)" > today.head');

  const prune = subcommand(audit, 'prune')
    .description('remove old records, once they verify; the rest of the log still verifies')
    .requiredOption('--before <time>', time)
    .action(async () => (await import('./audit/actions.js')).prune(prune.optsWithGlobals<PruneOptions>()));
  withExample(prune, 'securetoolkit audit prune --before 90d');
  namingSubcommands(audit);
}

/** Commander would accept the filters here too, and `prune --user ada` would remove everyone's records. */
function subcommand(audit: Command, name: string): Command {
  const command = withJson(withStore(audit.command(name)));
  return command.hook('preAction', () => {
    const known = new Set(command.options.map((option) => option.attributeName()));
    const filter = Object.keys(audit.opts()).find((option) => !known.has(option));
    if (filter) command.error(`error: "audit ${name}" covers the whole log, and takes no --${filter}`);
  });
}
