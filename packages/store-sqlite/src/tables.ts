import {
  keyBounds,
  planTransaction,
  sequenceBound,
  type AuditRange,
  type AuditRow,
  type Change,
  type Entry,
} from '@securetoolkit/guard';
import type { Database, Statement } from 'better-sqlite3';

/** The store's work in SQL. Each method is one transaction, so it can be repeated when the file was busy. */
export interface Tables {
  get(key: string): Entry | undefined;
  list(prefix: string, after: string, limit: number): Entry[];
  commit(changes: readonly Change[]): readonly (string | undefined)[];
  auditHeads(): AuditRow[];
  readAudit(range: AuditRange): AuditRow[];
  /** These two remove a portion, so that other writers get their turn, and say whether more may remain. */
  purgeSome(now: number): boolean;
  pruneSome(through: number): boolean;
}

/** SQLite has one writer at a time, so more chains would gain nothing. */
export const onlyChain = 1;
const portion = 2000;
const entries = 'SELECT key, version, value, expires_at AS expiresAt FROM entries';
const rows = `SELECT ${onlyChain} AS chain, sequence, time, owner, body, mac FROM audit`;

export function openTables(database: Database): Tables {
  const get = database.prepare<[string], Entry>(`${entries} WHERE key = ?`);
  const list = database.prepare<unknown[], Entry>(`${entries} WHERE key >= ? AND key < ? ORDER BY key LIMIT ?`);
  const version = database.prepare<[string], string>('SELECT version FROM entries WHERE key = ?').pluck();
  const put = database.prepare(`
    INSERT INTO entries (key, version, expires_at, value) VALUES (?, ?, ?, ?)
    ON CONFLICT (key) DO UPDATE SET version = excluded.version, expires_at = excluded.expires_at, value = excluded.value`);
  const remove = database.prepare('DELETE FROM entries WHERE key = ?');
  const purge = database.prepare(
    `DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries WHERE expires_at <= ? LIMIT ${portion})`,
  );

  const head = database.prepare<[], AuditRow>(`${rows} ORDER BY sequence DESC LIMIT 1`);
  const append = database.prepare('INSERT INTO audit (sequence, time, owner, body, mac) VALUES (?, ?, ?, ?, ?)');
  const prune = database.prepare(`
    DELETE FROM audit WHERE sequence IN (SELECT sequence FROM audit WHERE sequence <= ? ORDER BY sequence LIMIT ${portion})`);
  const reading = (order: string): Record<'all' | 'owned', Statement<unknown[], AuditRow>> => ({
    all: database.prepare(`${rows} WHERE ${order} LIMIT ?`),
    owned: database.prepare(`${rows} WHERE owner = ? AND ${order} LIMIT ?`),
  });
  const forwards = reading('sequence > ? ORDER BY sequence');
  const backwards = reading('sequence < ? ORDER BY sequence DESC');

  const write = database.transaction((changes: readonly Change[]) => {
    const planned = planTransaction(changes, (key) => version.get(key), { chain: onlyChain, head: head.get() });
    for (const [key, entry] of planned.writes) {
      if (entry) put.run(key, entry.version, entry.expiresAt, entry.value);
      else remove.run(key);
    }
    for (const row of planned.rows) append.run(row.sequence, row.time, row.owner, row.body, row.mac);
    return planned.answers;
  });

  let syncing: boolean | undefined;
  function setSyncing(durable: boolean): void {
    if (durable !== syncing) database.exec(durable ? 'PRAGMA synchronous = FULL' : 'PRAGMA synchronous = NORMAL');
    syncing = durable;
  }

  return {
    get: (key) => get.get(key),
    list: (prefix, after, limit) => list.all(...keyBounds(prefix, after), limit),
    commit(changes) {
      setSyncing(changes.some(({ durable }) => durable));
      return write.immediate(changes);
    },
    auditHeads: () => head.all(),
    readAudit(range) {
      if (range.chain !== onlyChain) return [];
      const { all, owned } = range.newestFirst ? backwards : forwards;
      const bounds = [sequenceBound(range), range.limit];
      return range.owner === undefined ? all.all(...bounds) : owned.all(range.owner, ...bounds);
    },
    purgeSome: (now) => purge.run(now).changes === portion,
    pruneSome: (through) => prune.run(through).changes === portion,
  };
}
