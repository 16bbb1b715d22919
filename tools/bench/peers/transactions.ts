import { hash } from 'node:crypto';
import { DatabaseSync } from 'node:sqlite';
import pg from 'pg';

/** Writes what the guard writes for a call, a consumption and two audit records, in one synced transaction. */
export type Transact = (index: number) => unknown;

const owners = Array.from({ length: 64 }, (_, index) => hash('sha1', String(index)));
const mac = hash('sha256', '', 'base64url');

/** Rows of the guard's size, with keys that ascend as its keys do. Nothing is checked, hashed or chained. */
function rowsOf(index: number): { id: string; time: number; owner: string; bodies: [string, string] } {
  const id = `mcq0z1ab-0123456789abcdef-${100_000_000 + index}`;
  const about = `"version":1,"user":"user1@example.com","session":"chat-1","tool":"send_1","consumption":"${id}"`;
  return {
    id,
    time: Date.now(),
    owner: owners[index % owners.length] ?? '',
    bodies: [
      `{${about},"event":"consumption","outcome":"allowed","digest":"${mac}","reasons":["send_1-0"]}`,
      `{${about},"event":"outcome","outcome":"executed"}`,
    ],
  };
}

/** `file` has the guard's tables, and gets the guard's settings. */
export function sqliteTransactions(file: string): Transact {
  const database = new DatabaseSync(file);
  database.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON');
  const [begin, commit] = [database.prepare('BEGIN'), database.prepare('COMMIT')];
  const consume = database.prepare("INSERT INTO entries (key, version, expires_at, value) VALUES (?, ?, ?, x'')");
  const append = database.prepare('INSERT INTO audit (time, owner, body, mac) VALUES (?, ?, ?, ?)');
  return (index) => {
    const { id, time, owner, bodies } = rowsOf(index);
    begin.run();
    consume.run(`consumed/${id}`, id, time);
    for (const body of bodies) append.run(time, owner, body, mac);
    commit.run();
  };
}

const statement = {
  name: 'call',
  text: `
    WITH consumed AS (INSERT INTO securetoolkit_entries VALUES ($1, $2, $3, ''))
    INSERT INTO securetoolkit_audit VALUES (1, $4::bigint, $3, $5, $6, $8), (1, $4::bigint + 1, $3, $5, $7, $8)`,
};

/** One prepared statement a call. With several connections, the server lets their commits share a sync. */
export function postgresTransactions(url: string, connections: number): Transact {
  const pool = new pg.Pool({ connectionString: url, max: connections });
  // The server is stopped under its idle connections at the end.
  pool.on('error', () => undefined);
  return (index) => {
    const { id, time, owner, bodies } = rowsOf(index);
    return pool.query({ ...statement, values: [`consumed/${id}`, id, time, 2 * index + 1, owner, ...bodies, mac] });
  };
}
