import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './packages.js';

/** Outside test data, kept beside the checkout. */
export const sharedData = join(root, '../shared/data');

function skip(what: string): false {
  process.stderr.write(`Skipped: these tests need ${what}.\n`);
  return false;
}

/** For `describe.runIf`: says what is missing when tests are skipped, and lets CI skip nothing. */
export function needs(what: string, present: boolean): boolean {
  if (present) return true;
  if (process.env.CI === 'true') throw new Error(`CI needs ${what}.`);
  return skip(what);
}

/** The data is not ours to distribute, so a CI that cannot have it says so with `WITHOUT_SHARED_DATA=true`. */
export function needsSharedData(): boolean {
  const what = 'the outside test data in ../shared';
  return process.env.WITHOUT_SHARED_DATA === 'true' ? skip(what) : needs(what, existsSync(sharedData));
}
