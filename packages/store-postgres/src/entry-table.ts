import { keyBounds, type Entry } from '@securetoolkit/guard';
import { indexedPlans } from './planning.js';
import type { Server } from './server.js';

const portion = 2000;
const entries = 'SELECT key, version, value, expires_at AS "expiresAt" FROM securetoolkit_entries';

/** Removes a portion, and says whether more may remain. A row that a writer holds can wait for the next purge. */
export const purgeFunction = `
  CREATE FUNCTION securetoolkit_purge(until float8) RETURNS boolean LANGUAGE sql ${indexedPlans} AS $purge$
    WITH removed AS (
      DELETE FROM securetoolkit_entries WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM securetoolkit_entries WHERE expires_at <= until LIMIT ${portion} FOR UPDATE SKIP LOCKED
      )) RETURNING 1
    ) SELECT count(*) = ${portion} FROM removed
  $purge$`;

export async function getEntry(server: Server, key: string): Promise<Entry | undefined> {
  return (await server.query<Entry>(`${entries} WHERE key = $1`, [key]))[0];
}

export function listEntries(server: Server, prefix: string, after: string, limit: number): Promise<Entry[]> {
  return server.query(`${entries} WHERE key >= $1 AND key < $2 ORDER BY key LIMIT $3`, [
    ...keyBounds(prefix, after),
    limit,
  ]);
}

export async function purgeEntries(server: Server, now: number): Promise<void> {
  let result;
  do [result] = await server.query<{ more: boolean }>('SELECT securetoolkit_purge($1) AS more', [now]);
  while (result?.more);
}
