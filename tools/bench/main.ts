// Times the built packages beside their peers. Name groups to run only those.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { chartOf } from './chart.js';
import type { Result, Run } from './result.js';
import { tablesOf } from './table.js';

const groups = [
  ...['decision', 'call', 'gateway', 'start', 'stores', 'replicas', 'memory'],
  ...['confirmed', 'adapters', 'conditions', 'commands', 'page'],
];
const usage = `Usage: npm run bench -- [--json] [--chart FILE.svg] [--from RUN.json | GROUP...]
The groups are: ${groups.join(', ')}.`;
const options = { json: { type: 'boolean' }, chart: { type: 'string' }, from: { type: 'string' } } as const;

function readArguments(): ReturnType<typeof parseArgs<{ options: typeof options; allowPositionals: true }>> {
  try {
    const parsed = parseArgs({ options, allowPositionals: true });
    const unknown = parsed.positionals.find((name) => !groups.includes(name));
    if (unknown !== undefined) throw new Error(`There is no group "${unknown}".`);
    return parsed;
  } catch (error) {
    console.error(`${(error as Error).message}\n${usage}`);
    process.exit(2);
  }
}

async function measure(wanted: readonly string[]): Promise<Run> {
  const load = (): number => loadavg()[0] ?? NaN;
  const loadBefore = load();
  const results: Result[] = [];
  for (const group of wanted) {
    console.error(`Measuring: ${group}`);
    // A process each, so that no group inherits another's heap or compiled code.
    const child = fork(new URL('run-group.ts', import.meta.url), [group], { stdio: ['ignore', 2, 2, 'ipc'] });
    child.on('message', (result: Result) => results.push(result));
    const [code] = (await once(child, 'close')) as [number | null];
    if (code === 0) continue;
    results.push({ kind: 'skipped', work: `the rest of "${group}"`, why: 'it failed' });
    process.exitCode = 1;
  }
  const processors = `${availableParallelism()} cores of ${cpus()[0]?.model.trim() ?? 'unknown make'}`;
  const machine = `${processors}, Node ${process.versions.node}, ${process.platform}`;
  return { version: 1, machine, load: [loadBefore, load()], results };
}

const { values, positionals } = readArguments();
const run =
  values.from === undefined
    ? await measure(positionals.length > 0 ? positionals : groups)
    : (JSON.parse(readFileSync(values.from, 'utf8')) as Run);
if (values.chart !== undefined) writeFileSync(values.chart, chartOf(run));
const footer = `${run.machine}. Load ${run.load.join(' before, ')} after.`;
console.log(values.json === true ? JSON.stringify(run, null, 2) : `${tablesOf(run.results)}\n\n${footer}`);
