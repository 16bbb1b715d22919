import { once } from 'node:events';
import { createReadStream, existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import {
  changedSteps,
  createReplay,
  InputError,
  readTraces,
  ReplayTotals,
  visible,
  type Replay,
  type ReplayedStep,
  type ReplayedTrace,
  type Trace,
  type TraceLine,
} from '@securetoolkit/guard';
import { loadPolicy } from '@securetoolkit/policy-file';
import { defaultStateFolder } from '@securetoolkit/store-sqlite';
import { localPerson, readTools } from '../../opening.js';
import type { PolicyOptions } from '../../options.js';
import { withServerBase } from '../../server-base.js';
import { errorColours } from '../../terminal.js';
import { Progress } from './progress.js';
import { counted, jsonLine, stepLines, summaryLines } from './report.js';

export interface ReplayCommandOptions extends PolicyOptions {
  readonly tools: string;
  readonly against?: string;
  readonly user?: string;
  readonly tenant?: string;
  readonly state?: string;
  readonly verbose?: boolean;
  readonly json?: boolean;
}

const mostBadLines = 20;

export async function replayFiles(files: readonly string[], options: ReplayCommandOptions): Promise<void> {
  const { against, json = false, verbose = false, user = localPerson().user, tenant } = options;
  const tools = await readTools(options.tools);
  const stateFolder = resolve(options.state ?? defaultStateFolder());
  const open = async (file: string): Promise<Replay> => {
    const policy = await loadPolicy(file);
    return createReplay({ policy, tools: withServerBase(tools, policy), user, tenant, stateFolder });
  };
  const replay = await open(options.policy);
  const other = against === undefined ? undefined : await open(against);
  const progress = new Progress(process.stderr, await sizeOf(files));
  const totals = new ReplayTotals();
  let changed = 0;
  let badLines = 0;
  let listed = false;

  async function print(stream: NodeJS.WriteStream, lines: readonly string[]): Promise<void> {
    if (lines.length === 0) return;
    if (stream.isTTY) progress.clear();
    if (!stream.write(`${lines.join('\n')}\n`)) await once(stream, 'drain');
  }

  try {
    for await (const [place, entry] of linesOf(files, progress)) {
      const done = 'problem' in entry ? entry : await compare(entry.trace, replay, other);
      if ('problem' in done) {
        if (++badLines <= mostBadLines)
          await print(process.stderr, [`${errorColours.red('error:')} ${place}: ${visible(done.problem)}`]);
        continue;
      }
      const { replayed, changes } = done;
      totals.add(replayed);
      changed += changes.size;
      const lines = stepLines(place, replayed, json ? new Map() : changes, verbose);
      listed ||= lines.length > 0;
      await print(json ? process.stderr : process.stdout, lines);
      if (json) await print(process.stdout, [jsonLine(replayed, changes)]);
      progress.draw(counted(totals.traces, 'trace'));
    }
  } finally {
    progress.clear();
  }

  if (!json && totals.traces > 0) {
    const verdict =
      against === undefined ? [] : ['', `${visible(against)} would alter ${counted(changed, 'decision')}.`];
    await print(process.stdout, [...(listed ? [''] : []), ...summaryLines(totals), ...verdict]);
  }
  if (badLines > 0) throw new InputError(`${counted(badLines, 'line')} could not be replayed.`);
  if (totals.traces === 0) throw new InputError(`There is no trace in ${files.join(', ')}.`);
  if (totals.unmet > 0) process.exitCode = 1;
}

async function compare(
  trace: Trace,
  replay: Replay,
  other: Replay | undefined,
): Promise<{ replayed: ReplayedTrace; changes: Map<number, ReplayedStep> } | { problem: string }> {
  try {
    const replayed = await replay(trace);
    return { replayed, changes: changedSteps(replayed, other ? await other(trace) : replayed) };
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}

async function* linesOf(
  files: readonly string[],
  progress: Progress,
): AsyncGenerator<[place: string, entry: TraceLine]> {
  for (const file of files) {
    const chunks = progress.through(file === '-' ? process.stdin : createReadStream(file));
    for await (const entry of readTraces(chunks)) yield [`${visible(file)}, line ${entry.line}`, entry];
  }
}

/** Also finds a missing file before any work is done. */
async function sizeOf(files: readonly string[]): Promise<number> {
  let size = 0;
  for (const file of files.filter((name) => name !== '-')) {
    if (!existsSync(file)) throw new InputError(`${file}: There is no such file.`);
    const facts = await stat(file);
    if (facts.isDirectory()) throw new InputError(`${file} is a folder. Name the trace files in it.`);
    size += facts.size;
  }
  return size;
}
