import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './packages.js';

/** Outside test data, kept beside the checkout. */
export const sharedData: string = join(root, '../shared/data');

/** For `describe.runIf`: says what is missing when tests are skipped, and lets CI skip nothing. */
export function needs(what: string, present: boolean): boolean {
  if (present) return true;
  if (process.env.CI === 'true') throw new Error(`CI needs ${what}.`);
  process.stderr.write(`Skipped: these tests need ${what}.\n`);
  return false;
}

export function needsSharedData(): boolean {
  return needs('the outside test data in ../shared', existsSync(sharedData));
}
