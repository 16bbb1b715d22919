import { setTimeout } from 'node:timers/promises';
import { InputError, messageOf, StoreError, type Awaitable } from '@securetoolkit/guard';

const longestWait = 10_000;
const sqliteBusy = 5;

/**
 * Does `work` at once, or as soon as other processes let go of the file. SQLite's own waiting would stop the event
 * loop, and backs off so far that a busy neighbour can starve it.
 */
export function attempt<Result>(file: string, work: () => Result, deadline?: number): Awaitable<Result> {
  try {
    return work();
  } catch (error) {
    if (resultCode(error) !== sqliteBusy) throw failure(file, error);
    const until = deadline ?? performance.now() + longestWait;
    if (performance.now() > until) throw failure(file, error);
    return setTimeout(1).then(() => attempt(file, work, until));
  }
}

export function failure(path: string, cause: unknown): Error {
  if (cause instanceof StoreError || cause instanceof InputError) return cause;
  return new StoreError(`The store ${path} failed: ${messageOf(cause)}`, { cause });
}

/** Node gives SQLite's extended code, whose low byte is the kind of failure. */
function resultCode(error: unknown): number | undefined {
  return error instanceof Error && 'errcode' in error ? Number(error.errcode) & 0xff : undefined;
}
