import type { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { attempt } from './attempt.js';

/** Rows are removed so many at a time, so that other writers get their turn. */
export const portion = 2000;

/** `removeSome` says whether more may remain. */
export async function inPortions(database: DatabaseSync, file: string, removeSome: () => boolean): Promise<void> {
  // The pause outlasts a waiting process's.
  while ((await attempt(file, removeSome)) && database.isOpen) await setTimeout(2);
}
