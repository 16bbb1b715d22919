import { checkSchemaVersion } from '@securetoolkit/guard';
import type { Database } from 'better-sqlite3';

const version = 1;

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
  CREATE INDEX audit_by_owner ON audit (owner);

  PRAGMA user_version = ${version};`;

/** Sets up a connection, and the tables of a new database. It can be repeated when another process is in the way. */
export function prepareSchema(database: Database): void {
  const storedVersion = (): number => database.pragma('user_version', { simple: true }) as number;
  // On macOS, a plain sync stops at the drive's cache.
  database.pragma('fullfsync = ON');
  database.pragma('synchronous = FULL');
  database.pragma(`journal_size_limit = ${16 * 1024 * 1024}`);
  if (storedVersion() === 0) {
    database.pragma('journal_mode = WAL');
    database.transaction(() => storedVersion() === 0 && database.exec(tables)).immediate();
  }
  checkSchemaVersion(`The store ${database.name}`, storedVersion(), version);
  // A copy restored from a backup may have lost the mode.
  database.pragma('journal_mode = WAL');
}
