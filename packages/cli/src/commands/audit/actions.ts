import { once } from 'node:events';
import { auditOutcomes, InputError, openLedger, type AuditFilter, type AuditLog } from '@securetoolkit/guard';
import { openStore, stateAbsence } from '../../opening.js';
import type { StoreOptions } from '../../options.js';
import { errorColours } from '../../terminal.js';
import { heading, jsonLine, tableRow } from './table.js';
import { parseTime } from './time.js';

interface ReportOptions extends StoreOptions {
  readonly json?: boolean;
}

export interface ShowOptions extends ReportOptions {
  readonly user?: string;
  readonly tenant?: string;
  readonly tool?: string;
  readonly outcome?: string;
  readonly since?: string;
  readonly until?: string;
  readonly follow?: boolean;
}

export interface VerifyOptions extends ReportOptions {
  readonly head?: string;
}

export interface PruneOptions extends ReportOptions {
  readonly before: string;
}

export async function show(options: ShowOptions): Promise<void> {
  const filter = filterOf(options);
  await withLog(options, async (log) => {
    let shown = 0;
    for await (const record of options.follow ? log.follow(filter, interruption()) : log.read(filter)) {
      if (shown++ === 0 && !options.json) console.log(heading);
      const line = options.json ? jsonLine(record) : tableRow(record);
      if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
    }
    if (shown === 0 && !options.json) console.error('No records.');
  });
}

/** The head alone goes to standard output, so that it can be saved for the next run. */
export async function verify(options: VerifyOptions): Promise<void> {
  const verdict = await withLog(options, (log) => log.verify(options.head));
  const sound = verdict.problems.length === 0;
  if (!sound) process.exitCode = 1;
  if (options.json) {
    console.log(jsonLine(verdict));
  } else if (sound) {
    console.error(`${errorColours.green('Verified')} ${count(verdict.records)}. Keep this head somewhere else:`);
    console.log(verdict.head);
  } else {
    for (const { chain, sequence, problem } of verdict.problems) {
      console.error(`${errorColours.red('Broken:')} record ${sequence} of chain ${chain} ${problem}.`);
    }
  }
}

export async function prune(options: PruneOptions): Promise<void> {
  const before = parseTime('--before', options.before);
  const removed = await withLog(options, (log) => log.prune(before));
  console.log(
    options.json ? jsonLine({ removed, before }) : `Removed ${count(removed)} from before ${before.toISOString()}.`,
  );
}

async function withLog<Result>(options: StoreOptions, work: (log: AuditLog) => Promise<Result>): Promise<Result> {
  // Opening a mistyped folder would make an empty log, which verifies.
  const absence = stateAbsence(options);
  if (absence !== undefined) throw new InputError(absence);
  const ledger = await openLedger({ store: await openStore(options) });
  try {
    return await work(ledger.audit);
  } finally {
    await ledger.close();
  }
}

function filterOf({ user, tenant, tool, since, until, ...options }: ShowOptions): AuditFilter {
  const outcomes = Object.values(auditOutcomes).flat();
  const outcome = outcomes.find((known) => known === options.outcome);
  if (outcome !== options.outcome) throw new InputError(`--outcome must be one of: ${outcomes.join(', ')}.`);
  return {
    user,
    tenant,
    tool,
    outcome,
    since: since === undefined ? undefined : parseTime('--since', since),
    until: until === undefined ? undefined : parseTime('--until', until),
  };
}

function interruption(): AbortSignal {
  const controller = new AbortController();
  process.once('SIGINT', () => controller.abort());
  return controller.signal;
}

function count(records: number): string {
  return `${records.toLocaleString('en')} ${records === 1 ? 'record' : 'records'}`;
}
