import { setTimeout } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { attempt } from './attempt.js';

/** Rows are removed so many at a time, so that other writers get their turn. */
export const portion = 2000;

/** `removeSome` says whether more may remain. */
export async function inPortions(database: Database, removeSome: () => boolean): Promise<void> {
  // The pause outlasts a waiting process's.
  while ((await attempt(database.name, removeSome)) && database.open) await setTimeout(2);
}
