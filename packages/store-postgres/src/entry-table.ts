import { keyBounds, type Entry } from '@securetoolkit/guard';
import type { Server } from './server.js';

const portion = 2000;
const entries = 'SELECT key, version, value, expires_at AS "expiresAt" FROM securetoolkit_entries';
const get = { name: 'securetoolkit_get', text: `${entries} WHERE key = $1` };

// A row that a writer holds is being renewed or removed, and the next purge can have it.
const purge = `
  WITH removed AS (
    DELETE FROM securetoolkit_entries WHERE key = ANY (ARRAY(
      SELECT key FROM securetoolkit_entries WHERE expires_at <= $1 LIMIT ${portion} FOR UPDATE SKIP LOCKED
    )) RETURNING 1
  ) SELECT count(*) = ${portion} AS more FROM removed`;

export async function getEntry(server: Server, key: string): Promise<Entry | undefined> {
  return (await server.query<Entry>(get, [key]))[0];
}

export function listEntries(server: Server, prefix: string, after: string, limit: number): Promise<Entry[]> {
  return server.query(`${entries} WHERE key >= $1 AND key < $2 ORDER BY key LIMIT $3`, [
    ...keyBounds(prefix, after),
    limit,
  ]);
}

export async function purgeEntries(server: Server, now: number): Promise<void> {
  let result;
  do [result] = await server.query<{ more: boolean }>(purge, [now]);
  while (result?.more);
}
