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

/** Gathers concurrent commits into one transaction, so that they share its sync. A lone commit waits for no timer. */
export class CommitQueue {
  readonly #write: GroupWriter;
  #waiting: Waiter[] = [];
  #draining: Promise<void> | undefined;
  #closed = false;

  constructor(write: GroupWriter) {
    this.#write = write;
  }

  commit(change: Change): Promise<string | undefined> {
    if (this.#closed) return Promise.reject(new StoreError('The store is closed.'));
    return new Promise((resolve, reject) => {
      this.#waiting.push({ change, since: performance.now(), resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  /** Refuses new commits, and waits for those under way. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#draining;
  }

  async #drain(): Promise<void> {
    while (this.#waiting.length > 0) {
      // Whoever else is ready in this turn of the event loop joins the group.
      await setImmediate();
      const group = this.#takeGroup();
      try {
        const answers = await this.#write(group.map(({ change }) => change));
        group.forEach(({ resolve }, index) => resolve(answers[index]));
      } catch (error) {
        for (const { reject } of group) reject(error);
        this.#dismissOverdue();
      }
    }
    this.#draining = undefined;
  }

  #takeGroup(): Waiter[] {
    let count = 0;
    let bytes = 0;
    for (const { change } of this.#waiting) {
      for (const { value } of change.put) bytes += value.length;
      if (++count === mostChanges || bytes >= mostBytes) break;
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
