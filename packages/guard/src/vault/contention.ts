import { setTimeout as sleep } from 'node:timers/promises';
import { StoreError } from '../errors.js';

const maxAttempts = 200;

/** What an attempt answers when another writer came first. */
export const again: unique symbol = Symbol('again');
export type Attempt<T> = Promise<T | typeof again>;

/** Repeats a read, decide and commit step until its commit is not overtaken. */
export async function untilSettled<T>(attempt: () => Attempt<T>): Promise<T> {
  for (let attempts = 0; attempts < maxAttempts; attempts++) {
    const result = await attempt();
    if (result !== again) return result;
    if (attempts > 2) await sleep(Math.random() * Math.min(attempts * 2, 50));
  }
  throw new StoreError('Too many other writers are changing the same record.');
}

/** Lines up this process's work on one key, so that only other processes can overtake it. */
export class Turns {
  readonly #last = new Map<string, Promise<unknown>>();

  async take<T>(key: string, work: () => Promise<T>): Promise<T> {
    const mine = this.#last.get(key)?.then(work, work) ?? work();
    this.#last.set(key, mine);
    try {
      return await mine;
    } finally {
      if (this.#last.get(key) === mine) this.#last.delete(key);
    }
  }
}
