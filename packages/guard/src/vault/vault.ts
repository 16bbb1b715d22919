import { linkWith } from '../audit/chain.js';
import { messageOf, StoreError } from '../errors.js';
import type { Change, Entry, Link, Store } from '../store/store.js';
import { Backlog } from './backlog.js';
import { Clock } from './clock.js';
import { Turns } from './contention.js';
import { Keys } from './keys.js';
import { uniqueId } from './unique.js';

/** The expiry of an entry that is kept for good. */
export const never = Date.UTC(9999, 0);

const pageSize = 500;
const none: readonly never[] = [];

/** An entry that was read and authenticated. It serves as the expectation that it is unchanged. */
export interface Found<T> {
  readonly key: string;
  readonly version: string;
  readonly value: T;
}

export interface Absent {
  readonly key: string;
  readonly version: undefined;
  readonly value: undefined;
}

export type Transaction = Partial<Omit<Change, 'link'>>;

/** One concern's part in a larger transaction. */
export type Additions = Pick<Change, 'expect' | 'put'>;

/** The store as the rest of the guard sees it: encrypted, authenticated, and with one clock. */
export class Vault {
  readonly store: Store;
  readonly keys: Keys;
  readonly clock: Clock;
  readonly turns = new Turns();
  readonly backlog = new Backlog();
  readonly #link: Link;
  readonly #beforeCommit: () => void;

  constructor(store: Store, now: () => number, beforeCommit: () => void) {
    this.store = store;
    this.keys = new Keys(store.key);
    this.clock = new Clock(now);
    this.#link = linkWith(this.keys);
    this.#beforeCommit = beforeCommit;
  }

  async read<T>(key: string): Promise<Found<T> | Absent> {
    const entry = await this.store.get(key);
    return entry ? (this.#found(entry) as Found<T>) : { key, version: undefined, value: undefined };
  }

  async *list<T>(prefix: string, after = ''): AsyncGenerator<Found<T>> {
    for (let page = await this.store.list(prefix, after, pageSize); ;) {
      for (const entry of page) yield this.#found(entry) as Found<T>;
      const last = page[pageSize - 1];
      if (!last) return;
      page = await this.store.list(prefix, last.key, pageSize);
    }
  }

  entry(key: string, value: unknown, expiresAt: number): Entry {
    return this.entryOfBytes(key, Buffer.from(JSON.stringify(value)), expiresAt);
  }

  entryOfBytes(key: string, bytes: Uint8Array, expiresAt: number): Entry {
    const version = uniqueId();
    return { key, version, expiresAt, value: this.keys.encrypt(bytes, `${key} ${version} ${expiresAt}`) };
  }

  open({ key, version, expiresAt, value }: Entry): Buffer {
    const bytes = this.keys.decrypt(value, `${key} ${version} ${expiresAt}`);
    if (!bytes)
      throw new StoreError(`The store's entry ${key} was not written with this host key, or was edited since.`);
    return bytes;
  }

  /** Answers with the key of an expectation that failed, or `undefined` when the transaction is committed. */
  commit({
    expect = none,
    put = none,
    remove = none,
    events = none,
    durable = true,
  }: Transaction): ReturnType<Store['commit']> {
    this.backlog.flush();
    this.#beforeCommit();
    return this.store.commit({ expect, put, remove, events, durable, link: this.#link });
  }

  /** Lets the caller give its answer first. The transaction still goes ahead of any later one. */
  commitLater(transaction: Transaction): Promise<string | undefined> {
    return new Promise((resolve) => this.backlog.add(() => resolve(Promise.try(() => this.commit(transaction)))));
  }

  #found(entry: Entry): Found<unknown> {
    return { key: entry.key, version: entry.version, value: JSON.parse(this.open(entry).toString()) };
  }
}

/** Reports a fault in work that no caller waits for. */
export function warnOf(what: string, error: unknown): void {
  process.emitWarning(`${what}: ${messageOf(error)}`, 'SecureToolKitWarning');
}
