import type { AuditRange } from './store.js';

/** The keys that `Store.list` covers, as `from <= key < to`. Space is the first printable character; DEL follows the last. */
export function keyBounds(prefix: string, after: string): [from: string, to: string] {
  return [after < prefix ? prefix : `${after} `, `${prefix}\x7f`];
}

/** The sequence number just outside a range, at the end where reading starts. */
export function sequenceBound({ beyond, newestFirst }: AuditRange): number {
  return beyond ?? (newestFirst ? Number.MAX_SAFE_INTEGER : 0);
}
