import { setTimeout } from 'node:timers/promises';
import { InputError, messageOf, StoreError, type Awaitable } from '@securetoolkit/guard';
import Database from 'better-sqlite3';

const longestWait = 10_000;

/**
 * Does `work` at once, or as soon as other processes let go of the file. SQLite's own waiting would stop the event
 * loop, and backs off so far that a busy neighbour can starve it.
 */
export function attempt<Result>(file: string, work: () => Result, deadline?: number): Awaitable<Result> {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Database.SqliteError && error.code.startsWith('SQLITE_BUSY'))) throw failure(file, error);
    const until = deadline ?? performance.now() + longestWait;
    if (performance.now() > until) throw failure(file, error);
    return setTimeout(1).then(() => attempt(file, work, until));
  }
}

export function failure(path: string, cause: unknown): Error {
  if (cause instanceof StoreError || cause instanceof InputError) return cause;
  const code = cause instanceof Database.SqliteError ? ` (${cause.code})` : '';
  return new StoreError(`The store ${path} failed: ${messageOf(cause)}${code}`, { cause });
}
