import assert from 'node:assert/strict';
import type { Stretch } from '../replica/load.js';
import type { Site } from '../site.js';

/** Makes many calls in one process, and measures each tenth of them. */
export async function endurance(site: Site, calls: number): Promise<Stretch[]> {
  const replica = site.start();
  const tenth = calls / 10;
  // Without this, compiling would slow the first tenth and flatter the comparison.
  await replica.run('load', -tenth / 5, tenth / 5);
  const tenths = [];
  for (let first = 0; first < calls; first += tenth) tenths.push(await replica.run('load', first, tenth));

  if (site.address.kind !== 'memory') {
    const { problems, records } = await site.withLedger(({ audit }) => audit.verify());
    assert.deepEqual([problems, records], [[], 2 * (calls + tenth / 5)]);
  }
  return tenths;
}

/** How much more the heap holds at the end than after the first tenth. */
export function heapGrowth(tenths: readonly Stretch[]): number {
  return (tenths.at(-1)?.heapBytes ?? NaN) - (tenths[0]?.heapBytes ?? NaN);
}
