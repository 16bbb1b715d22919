import type { AuditRow, ChainEnd, Entry, Transaction } from '@securetoolkit/guard';
import { bytesArray, numberArray, textArray } from './binary-array.js';
import { indexedPlans } from './planning.js';
import { refusalCode, type Server } from './server.js';

/**
 * A whole transaction is one call of this function. So it takes one round trip, and a replica that hangs holds no lock.
 * The caller says what it assumed; if any of that is wrong, nothing is written and the answer says what.
 */
export const commitFunction = `
  CREATE FUNCTION securetoolkit_commit(
    assumed_keys text[], assumed_versions text[],
    new_keys text[], new_versions text[], new_expiries float8[], new_values bytea[],
    put_keys text[], put_versions text[], put_expiries float8[], put_values bytea[],
    removed_keys text[],
    own_chain integer, head_mac text,
    sequences float8[], times float8[], owners text[], bodies text[], macs text[]
  ) RETURNS json LANGUAGE plpgsql ${indexedPlans} AS $commit$
  DECLARE stale json;
  BEGIN
    IF cardinality(put_keys) + cardinality(removed_keys) > 0 THEN
      PERFORM FROM securetoolkit_entries WHERE key = ANY (put_keys || removed_keys) ORDER BY key FOR UPDATE;
    END IF;

    SELECT json_agg(json_build_array(key, stored)) INTO stale FROM (
      SELECT a.key, a.version, (SELECT e.version FROM securetoolkit_entries e WHERE e.key = a.key) AS stored
      FROM unnest(assumed_keys, assumed_versions) AS a (key, version)
    ) compared WHERE stored IS DISTINCT FROM version;
    IF stale IS NOT NULL THEN RETURN json_build_object('status', 'stale', 'versions', stale); END IF;

    IF cardinality(macs) > 0 AND NOT (
      pg_try_advisory_xact_lock(hashtext('securetoolkit_audit'), own_chain) AND head_mac IS NOT DISTINCT FROM
        (SELECT mac FROM securetoolkit_audit WHERE chain = own_chain ORDER BY sequence DESC LIMIT 1)
    ) THEN RETURN json_build_object('status', 'chain-taken'); END IF;

    -- An absent row cannot be locked. The primary key lets one writer of a new key through, and rolls back the rest.
    IF cardinality(new_keys) > 0 THEN
      INSERT INTO securetoolkit_entries SELECT * FROM unnest(new_keys, new_versions, new_expiries, new_values);
    END IF;
    IF cardinality(put_keys) > 0 THEN
      INSERT INTO securetoolkit_entries SELECT * FROM unnest(put_keys, put_versions, put_expiries, put_values)
      ON CONFLICT (key) DO UPDATE SET version = excluded.version, expires_at = excluded.expires_at, value = excluded.value;
    END IF;
    IF cardinality(removed_keys) > 0 THEN
      DELETE FROM securetoolkit_entries WHERE key = ANY (removed_keys);
    END IF;
    INSERT INTO securetoolkit_audit SELECT own_chain, * FROM unnest(sequences, times, owners, bodies, macs);
    RETURN json_build_object('status', 'committed');
  EXCEPTION WHEN unique_violation THEN
    RETURN json_build_object('status', 'raced');
  END $commit$`;

// A durable commit keeps the server's own level, which may also wait for standbys, unless that level is "off".
const call = {
  name: 'securetoolkit_commit',
  text: `
    SELECT
      set_config('synchronous_commit', CASE
        WHEN $1 THEN coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on') ELSE 'off' END, true),
      securetoolkit_commit($2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19) AS reply`,
};

/** Unless it is `committed`, nothing was written. */
export type Reply =
  | { readonly status: 'committed' | 'chain-taken' | 'raced' }
  | { readonly status: 'stale'; readonly versions: readonly [key: string, version: string | null][] };

export interface Proposal extends Transaction {
  readonly assumed: ReadonlyMap<string, string | undefined>;
  readonly end: ChainEnd;
  readonly durable: boolean;
}

/** A serialization failure and a deadlock. After these, the server has certainly rolled back. */
const lostRaces = new Set<string | undefined>(['40001', '40P01']);

export async function propose(server: Server, proposal: Proposal): Promise<Reply> {
  try {
    const [{ reply }] = (await server.query(call, parametersOf(proposal))) as [{ reply: Reply }];
    return reply;
  } catch (error) {
    if (lostRaces.has(refusalCode(error))) return { status: 'raced' };
    throw error;
  }
}

function parametersOf({ durable, assumed, writes, end, rows }: Proposal): unknown[] {
  const isNew = (key: string): boolean => assumed.has(key) && assumed.get(key) === undefined;
  // Writers that take keys in one order do not deadlock.
  const keys = [...writes.keys()].sort();
  const entries = keys.flatMap((key) => writes.get(key) ?? []);
  return [
    durable,
    textArray([...assumed.keys()]),
    textArray([...assumed.values()]),
    ...entryColumns(entries.filter(({ key }) => isNew(key))),
    ...entryColumns(entries.filter(({ key }) => !isNew(key))),
    textArray(keys.filter((key) => !writes.get(key) && !isNew(key))),
    end.chain,
    end.head?.mac,
    ...auditColumns(rows),
  ];
}

function entryColumns(entries: readonly Entry[]): Buffer[] {
  return [
    textArray(entries.map(({ key }) => key)),
    textArray(entries.map(({ version }) => version)),
    numberArray(entries.map(({ expiresAt }) => expiresAt)),
    bytesArray(entries.map(({ value }) => value)),
  ];
}

function auditColumns(rows: readonly AuditRow[]): Buffer[] {
  return [
    numberArray(rows.map(({ sequence }) => sequence)),
    numberArray(rows.map(({ time }) => time)),
    textArray(rows.map(({ owner }) => owner)),
    textArray(rows.map(({ body }) => body)),
    textArray(rows.map(({ mac }) => mac)),
  ];
}
