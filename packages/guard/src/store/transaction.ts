import type { AuditRow, Change, Entry } from './store.js';

/** Where a transaction appends its audit rows. */
export interface ChainEnd {
  readonly chain: number;
  /** `undefined` starts the chain. */
  readonly head: AuditRow | undefined;
}

/** The net effect of a group of changes, as if each had been committed in turn. */
export interface Transaction {
  /** For each change, what `Store.commit` answers. */
  readonly answers: readonly (string | undefined)[];
  /** `undefined` removes the key. */
  readonly writes: ReadonlyMap<string, Entry | undefined>;
  readonly rows: readonly AuditRow[];
}

/** A change whose expectation fails is left out whole, and the others go ahead. */
export function planTransaction(
  changes: readonly Change[],
  storedVersion: (key: string) => string | undefined,
  { chain, head }: ChainEnd,
): Transaction {
  const writes = new Map<string, Entry | undefined>();
  const rows: AuditRow[] = [];
  const versionOf = (key: string): string | undefined =>
    writes.has(key) ? writes.get(key)?.version : storedVersion(key);

  const answers = changes.map((change) => {
    const failed = change.expect.find(({ key, version }) => versionOf(key) !== version);
    if (failed) return failed.key;
    for (const entry of change.put) writes.set(entry.key, entry);
    for (const key of change.remove) writes.set(key, undefined);
    for (const event of change.events) rows.push(change.link(chain, rows.at(-1) ?? head, event));
    return undefined;
  });
  return { answers, writes, rows };
}
