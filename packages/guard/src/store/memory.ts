import { randomBytes } from 'node:crypto';
import type { AuditRange, AuditRow, Change, Entry, Store } from './store.js';

export interface MemoryStoreOptions {
  /** About how many of the latest audit records are kept. 10,000 by default. */
  readonly auditCapacity?: number | undefined;
  /** For standing in for another store: its absolute paths, which no call may name. */
  readonly paths?: readonly string[] | undefined;
}

/** A store for tests and for one process that may forget: approvals, limits and the log end with it. */
export function memoryStore({ auditCapacity = 10_000, paths = [] }: MemoryStoreOptions = {}): Store {
  return new MemoryStore(auditCapacity, paths);
}

class MemoryStore implements Store {
  readonly key = randomBytes(32);
  readonly paths: readonly string[];
  readonly auditCapacity: number;
  readonly #entries = new Map<string, Entry>();
  /** Keys in order, kept only for the first segments that have been listed: most entries never are. */
  readonly #ordered: { readonly segment: string; keys: string[] }[] = [];
  #log: AuditRow[] = [];
  /** No entry expires before this, so a purge until then has nothing to look for. */
  #firstExpiry = Infinity;

  constructor(auditCapacity: number, paths: readonly string[]) {
    this.paths = paths;
    this.auditCapacity = auditCapacity;
  }

  get(key: string): Entry | undefined {
    return this.#entries.get(key);
  }

  list(prefix: string, after: string, limit: number): Entry[] {
    const keys = this.#keysUnder(prefix.slice(0, prefix.indexOf('/') + 1));
    const start = positionOf(keys, after < prefix ? prefix : `${after}\0`);
    const end = Math.min(start + limit, positionOf(keys, `${prefix}\uffff`));
    return keys.slice(start, end).flatMap((key) => this.#entries.get(key) ?? []);
  }

  commit({ expect, put, remove, events, link }: Change): string | undefined {
    for (const { key, version } of expect) if (this.#entries.get(key)?.version !== version) return key;
    const rows: AuditRow[] = [];
    for (const event of events) rows.push(link(1, rows.at(-1) ?? this.#log.at(-1), event));

    for (const row of rows) this.#log.push(row);
    for (const entry of put) {
      this.#entries.set(entry.key, entry);
      this.#firstExpiry = Math.min(this.#firstExpiry, entry.expiresAt);
      this.#reorder(entry.key, true);
    }
    for (const key of remove) if (this.#entries.delete(key)) this.#reorder(key, false);
    return undefined;
  }

  purge(now: number): void {
    if (now < this.#firstExpiry) return;
    this.#firstExpiry = Infinity;
    for (const { key, expiresAt } of this.#entries.values()) {
      if (expiresAt <= now) this.#entries.delete(key);
      else this.#firstExpiry = Math.min(this.#firstExpiry, expiresAt);
    }
    for (const order of this.#ordered) order.keys = order.keys.filter((key) => this.#entries.has(key));
  }

  auditHeads(): AuditRow[] {
    return this.#log.slice(-1);
  }

  readAudit({ chain, beyond, newestFirst, owner, limit }: AuditRange): AuditRow[] {
    const first = this.#log[0];
    if (first?.chain !== chain) return [];
    const step = newestFirst ? -1 : 1;
    const last = this.#log.length - 1;
    const next = beyond === undefined ? -step * Infinity : beyond - first.sequence + step;
    const rows: AuditRow[] = [];
    for (let index = newestFirst ? Math.min(next, last) : Math.max(next, 0); rows.length < limit; index += step) {
      const row = this.#log[index];
      if (!row) break;
      if (owner === undefined || row.owner === owner) rows.push(row);
    }
    return rows;
  }

  pruneAudit(chain: number, through: number): void {
    const first = this.#log[0];
    if (first?.chain === chain) this.#log = this.#log.slice(Math.max(0, through - first.sequence + 1));
  }

  close(): void {
    // Nothing is held open, and a second guard may go on using the same store.
  }

  #keysUnder(segment: string): string[] {
    const known = this.#ordered.find((order) => order.segment === segment);
    if (known) return known.keys;
    const keys = [...this.#entries.keys()].filter((key) => key.startsWith(segment)).sort();
    this.#ordered.push({ segment, keys });
    return keys;
  }

  #reorder(key: string, present: boolean): void {
    for (const { segment, keys } of this.#ordered) {
      if (!key.startsWith(segment)) continue;
      const position = positionOf(keys, key);
      if (!present) keys.splice(position, 1);
      else if (keys[position] !== key) keys.splice(position, 0, key);
    }
  }
}

/** The index of the first key that is not before `key`. */
function positionOf(keys: readonly string[], key: string): number {
  let low = 0;
  for (let high = keys.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((keys[middle] ?? key) < key) low = middle + 1;
    else high = middle;
  }
  return low;
}
