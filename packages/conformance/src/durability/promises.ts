import assert from 'node:assert/strict';
import type { Site } from './site.js';

/** Holds a site to what the guard promises whatever went wrong. Each payment has a session named by its reference. */
export async function checkPromises(site: Site): Promise<void> {
  const executions = site.executions();
  assert.deepEqual(repeatsIn(executions), [], 'A call ran twice.');

  const records = await site.records();
  const consumptions = records.filter(({ event }) => event === 'consumption').map(({ session }) => session);
  assert.deepEqual(repeatsIn(consumptions), [], 'A call was consumed twice.');
  const consumed = new Set(consumptions);
  assert.deepEqual(
    executions.filter((reference) => !consumed.has(reference)),
    [],
    'A call ran without a record.',
  );

  const verdict = await site.withLedger(({ audit }) => audit.verify());
  assert.deepEqual([verdict.problems, verdict.records], [[], records.length], 'The log does not verify.');
}

function repeatsIn<Value>(values: readonly Value[]): Value[] {
  const seen = new Set<Value>();
  return values.filter((value) => seen.size === seen.add(value).size);
}
