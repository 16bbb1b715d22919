import { checkSchemaVersion, StoreError } from '@securetoolkit/guard';
import { commitFunction } from './commit-function.js';
import { purgeFunction } from './entry-table.js';
import type { Server } from './server.js';

const version = 1;

// One statement, so one transaction. Of replicas that first start together, the later ones wait and find it done.
const creation = `
  DO $creation$ BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('securetoolkit_schema'));
    CREATE TABLE securetoolkit_schema (version integer NOT NULL);
    INSERT INTO securetoolkit_schema VALUES (${version});

    CREATE TABLE securetoolkit_entries (
      key text COLLATE "C" PRIMARY KEY,
      version text NOT NULL,
      expires_at double precision NOT NULL,
      value bytea NOT NULL
    );
    ALTER TABLE securetoolkit_entries ALTER value SET STORAGE EXTERNAL; -- Ciphertext does not compress.
    CREATE INDEX securetoolkit_entries_by_expiry ON securetoolkit_entries (expires_at);

    CREATE TABLE securetoolkit_audit (
      chain integer NOT NULL,
      sequence bigint NOT NULL,
      time double precision NOT NULL,
      owner text COLLATE "C" NOT NULL,
      body text NOT NULL,
      mac text NOT NULL,
      PRIMARY KEY (chain, sequence)
    );
    CREATE INDEX securetoolkit_audit_by_owner ON securetoolkit_audit (owner, chain, sequence);

    ${commitFunction};
    ${purgeFunction};
  EXCEPTION WHEN duplicate_table THEN
    IF to_regclass('securetoolkit_schema') IS NULL THEN RAISE; END IF;
  END $creation$`;

/** Makes the tables if there are none. After that, the role needs no right to create anything. */
export async function prepareSchema(server: Server): Promise<void> {
  const [database] = await server.query<{ encoding: string; ready: boolean }>(
    `SELECT current_setting('server_encoding') AS encoding, to_regclass('securetoolkit_schema') IS NOT NULL AS ready`,
  );
  if (database && !['UTF8', 'SQL_ASCII'].includes(database.encoding)) {
    throw new StoreError(`The database's encoding, ${database.encoding}, cannot hold every name. Create it as UTF8.`);
  }
  if (!database?.ready) await server.query(creation);
  const [stored] = await server.query<{ version: number }>('SELECT version FROM securetoolkit_schema');
  checkSchemaVersion('The PostgreSQL store', stored?.version ?? 0, version);
}
