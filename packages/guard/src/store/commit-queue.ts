import { setImmediate } from 'node:timers/promises';
import { StoreError } from '../errors.js';
import type { Awaitable, Change } from './store.js';

/** Commits changes in one transaction, and answers for each as `Store.commit` does. */
export type GroupWriter = (changes: readonly Change[]) => Awaitable<readonly (string | undefined)[]>;

interface Waiter {
  readonly change: Change;
  readonly since: number;
  readonly resolve: (failedKey: string | undefined) => void;
  readonly reject: (error: unknown) => void;
}

const mostChanges = 512;
const mostBytes = 8 * 1024 * 1024;
const longestWait = 10_000;
/** Fewer changes than this are not worth a second transaction beside the first. */
const crowd = 16;

/** Gathers concurrent commits into one transaction, so that they share its sync. A lone commit waits for no timer. */
export class CommitQueue {
  readonly #writers: readonly GroupWriter[];
  readonly #busy = new Map<GroupWriter, Promise<void>>();
  #waiting: Waiter[] = [];
  #dispatching: Promise<void> | undefined;
  #closed = false;

  /** Further writers share a crowd with the first, so that this process and the database can work at the same time. */
  constructor(...writers: readonly [GroupWriter, ...GroupWriter[]]) {
    this.#writers = writers;
  }

  commit(change: Change): Promise<string | undefined> {
    if (this.#closed) return Promise.reject(new StoreError('The store is closed.'));
    return new Promise((resolve, reject) => {
      this.#waiting.push({ change, since: performance.now(), resolve, reject });
      this.#dispatching ??= this.#dispatch();
    });
  }

  /** Refuses new commits, and waits for those under way. */
  async close(): Promise<void> {
    this.#closed = true;
    while (this.#dispatching ?? this.#busy.size > 0) await Promise.all([this.#dispatching, ...this.#busy.values()]);
  }

  async #dispatch(): Promise<void> {
    // Whoever else is ready in this turn of the event loop joins in.
    await setImmediate();
    this.#dispatching = undefined;
    for (const writer of this.#writers) {
      if (this.#busy.has(writer) || this.#waiting.length < (this.#busy.size === 0 ? 1 : crowd)) continue;
      const share = Math.max(crowd, this.#waiting.length / (this.#writers.length - this.#busy.size));
      const written = this.#write(writer, this.#takeGroup(Math.min(share, mostChanges))).then(() => {
        this.#busy.delete(writer);
        if (this.#waiting.length > 0) this.#dispatching ??= this.#dispatch();
      });
      this.#busy.set(writer, written);
    }
  }

  async #write(writer: GroupWriter, group: readonly Waiter[]): Promise<void> {
    try {
      const answers = await writer(group.map(({ change }) => change));
      group.forEach(({ resolve }, index) => resolve(answers[index]));
    } catch (error) {
      for (const { reject } of group) reject(error);
      this.#dismissOverdue();
    }
  }

  #takeGroup(most: number): Waiter[] {
    let count = 0;
    let bytes = 0;
    for (const { change } of this.#waiting) {
      for (const { value } of change.put) bytes += value.length;
      if (++count >= most || bytes >= mostBytes) break;
    }
    return this.#waiting.splice(0, count);
  }

  /** Behind a database that hangs, each group would otherwise wait out the time limits of all before it. */
  #dismissOverdue(): void {
    const oldest = performance.now() - longestWait;
    const error = new StoreError(`The store took no writes for ${longestWait / 1000} seconds.`);
    for (const { since, reject } of this.#waiting) if (since < oldest) reject(error);
    this.#waiting = this.#waiting.filter(({ since }) => since >= oldest);
  }
}
