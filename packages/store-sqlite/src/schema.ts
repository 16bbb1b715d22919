import type { DatabaseSync } from 'node:sqlite';
import { checkSchemaVersion, StoreError } from '@securetoolkit/guard';
import { transactionsOn } from './transaction.js';

const version = 1;
/** Owners are indexed within blocks of this many rows, so that a commit writes a few pages and not one for each owner. */
export const blockRows = 512;

// Entries keep their rowid: without one, SQLite would read a large value whole each time that it compares a key.
const tables = `
  CREATE TABLE entries (
    key TEXT NOT NULL UNIQUE,
    version TEXT NOT NULL,
    expires_at REAL NOT NULL,
    value BLOB NOT NULL
  ) STRICT;
  CREATE INDEX entries_by_expiry ON entries (expires_at);

  CREATE TABLE audit (
    sequence INTEGER PRIMARY KEY,
    time REAL NOT NULL,
    owner TEXT NOT NULL,
    body TEXT NOT NULL,
    mac TEXT NOT NULL
  ) STRICT;
  CREATE INDEX audit_by_owner ON audit (sequence / ${blockRows}, owner);

  PRAGMA user_version = ${version};`;

/** Sets up a connection, and the tables of a new database. It can be repeated when another process is in the way. */
export function prepareSchema(database: DatabaseSync, file: string): void {
  const storedVersion = (): number => Number(database.prepare('PRAGMA user_version').get()?.user_version);
  // On macOS, a plain sync stops at the drive's cache.
  database.exec(`PRAGMA fullfsync = ON; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = ${16 * 1024 * 1024}`);
  if (storedVersion() === 0) {
    useWriteAheadLog(database, file);
    transactionsOn(database)(() => {
      if (storedVersion() === 0) database.exec(tables);
    });
  }
  checkSchemaVersion(`The store ${file}`, storedVersion(), version);
  // A copy restored from a backup may have lost the mode.
  useWriteAheadLog(database, file);
}

/** SQLite refuses by answering with the old mode, in which an unsynced commit could damage the file at a power cut. */
function useWriteAheadLog(database: DatabaseSync, file: string): void {
  if (database.prepare('PRAGMA journal_mode = WAL').get()?.journal_mode !== 'wal')
    throw new StoreError(`The store ${file} cannot have a write-ahead log. Keep it on a local disk.`);
}
