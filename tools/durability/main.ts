// Runs the durability trials at full size against the built packages. Name trials to run only those.
import assert from 'node:assert/strict';
import { Site, type Backend } from '../../packages/conformance/src/durability/site.js';
import { clockSetBack } from '../../packages/conformance/src/durability/trials/clock.js';
import { contention } from '../../packages/conformance/src/durability/trials/contention.js';
import { endurance, heapGrowth } from '../../packages/conformance/src/durability/trials/endurance.js';
import { faults } from '../../packages/conformance/src/durability/trials/faults.js';
import { kills } from '../../packages/conformance/src/durability/trials/kills.js';
import { diskFull, serverRestarts } from '../../packages/conformance/src/durability/trials/outages.js';
import { startPostgres } from '../../packages/store-postgres/test/postgres.js';

type Trial = readonly [name: string, backend: Backend, run: (site: Site) => Promise<object>];

const megabytes = (bytes: number): number => Math.round(bytes / 1e5) / 10;

async function millionCalls(site: Site): Promise<object> {
  const calls = 1_000_000;
  const tenths = await endurance(site, calls);
  const microseconds = (seconds: number): number => Math.round((seconds * 1e7) / calls);
  const figures = {
    cpuMicrosecondsPerCall: tenths.map(({ cpuSeconds }) => microseconds(cpuSeconds)),
    microsecondsPerCall: tenths.map(({ seconds }) => microseconds(seconds)),
    heapMegabytes: tenths.map(({ heapBytes }) => megabytes(heapBytes)),
    residentMegabytes: tenths.map(({ residentBytes }) => megabytes(residentBytes)),
  };
  const slowdown = (tenths.at(-1)?.cpuSeconds ?? NaN) / (tenths[0]?.cpuSeconds ?? NaN);
  // The memory store holds what the others write out, so its heap rises and falls between purges.
  assert(
    heapGrowth(tenths) < (site.address.kind === 'memory' ? 20e6 : 2e6),
    `The heap grew: ${JSON.stringify(figures)}`,
  );
  assert(slowdown <= 1.2, `The last tenth was slower: ${JSON.stringify(figures)}`);
  return { ...figures, slowdown: slowdown.toFixed(2) };
}

// The guard warns of each outcome that a trial keeps it from recording.
process.removeAllListeners('warning');

const postgres = await startPostgres();
const onBoth = (name: string, run: Trial[2]): Trial[] => [
  [name, 'sqlite', run],
  [name, postgres, run],
];
const trials: Trial[] = [
  ...onBoth('contention', (site) => contention(site, 200)),
  ...onBoth('kills', (site) => kills(site, 500, site.address.kind)),
  ...onBoth('faults', faults),
  ['disk-full', 'sqlite', (site) => diskFull(site)],
  ['disk-full', postgres, (site) => diskFull(site, postgres)],
  ['restarts', postgres, (site) => serverRestarts(site, postgres, 10)],
  ...onBoth('clock', clockSetBack),
  ['endurance', 'memory', millionCalls],
  ...onBoth('endurance', millionCalls),
];

try {
  const wanted = process.argv.slice(2);
  const names = new Set(trials.map(([name]) => name));
  assert(
    wanted.every((name) => names.has(name)),
    `The trials are: ${[...names].join(', ')}.`,
  );
  for (const [name, backend, run] of trials.filter(([name]) => wanted.length === 0 || wanted.includes(name))) {
    const label = `${name} on ${typeof backend === 'string' ? backend : 'postgres'}`;
    try {
      console.log(`ok      ${label}: ${JSON.stringify(await Site.use(backend, run))}`);
    } catch (error) {
      console.log(`FAILED  ${label}:`, error);
      process.exitCode = 1;
    }
  }
} finally {
  await postgres.destroy();
}
