import type { DatabaseSync } from 'node:sqlite';
import { keyBounds, planTransaction, type Change, type Entry } from '@securetoolkit/guard';
import { onlyChain, openAuditTable, type AuditTable } from './audit-table.js';
import { portion } from './portions.js';
import { query } from './rows.js';
import { transactionsOn } from './transaction.js';

/** The store's work in SQL. Each method is one transaction, so it can be repeated when the file was busy. */
export interface Tables {
  get(key: string): Entry | undefined;
  list(prefix: string, after: string, limit: number): Entry[];
  commit(changes: readonly Change[]): readonly (string | undefined)[];
  /** Removes a portion, and says whether more may remain. */
  purgeSome(now: number): boolean;
  readonly audit: AuditTable;
}

const entries = 'SELECT key, version, value, expires_at AS expiresAt FROM entries';

export function openTables(database: DatabaseSync): Tables {
  const get = query<Entry>(database, `${entries} WHERE key = ?`);
  const list = query<Entry>(database, `${entries} WHERE key >= ? AND key < ? ORDER BY key LIMIT ?`);
  const version = query<Pick<Entry, 'version'>>(database, 'SELECT version FROM entries WHERE key = ?');
  const put = database.prepare(`
    INSERT INTO entries (key, version, expires_at, value) VALUES (?, ?, ?, ?)
    ON CONFLICT (key) DO UPDATE SET version = excluded.version, expires_at = excluded.expires_at, value = excluded.value`);
  const remove = database.prepare('DELETE FROM entries WHERE key = ?');
  const purge = database.prepare(
    `DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries WHERE expires_at <= ? LIMIT ${portion})`,
  );

  const audit = openAuditTable(database);
  const inTransaction = transactionsOn(database);

  function write(changes: readonly Change[]): ReturnType<Tables['commit']> {
    const planned = planTransaction(changes, (key) => version.get(key)?.version, {
      chain: onlyChain,
      head: audit.head(),
    });
    for (const [key, entry] of planned.writes) {
      if (entry) put.run(key, entry.version, entry.expiresAt, entry.value);
      else remove.run(key);
    }
    for (const row of planned.rows) audit.append(row);
    return planned.answers;
  }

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
      return inTransaction(() => write(changes));
    },
    audit,
    purgeSome: (now) => purge.run(now).changes === portion,
  };
}
