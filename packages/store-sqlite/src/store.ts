import { DatabaseSync } from 'node:sqlite';
import { CommitQueue, InputError, parseKey, type Store } from '@securetoolkit/guard';
import { attempt, failure } from './attempt.js';
import { onlyChain } from './audit-table.js';
import { inPortions } from './portions.js';
import { prepareSchema } from './schema.js';
import { defaultStateFolder, prepareStateFolder, type StateFolder } from './state-folder.js';
import { openTables, type Tables } from './tables.js';

export interface SqliteStoreOptions {
  /** Holds the database and its key file, on a local disk. By default, the user's state folder. */
  readonly folder?: string | undefined;
  /** At least 32 bytes, or their hex or base64. By default a key file in the folder, made at the first start. */
  readonly key?: string | Uint8Array | undefined;
}

/** Opens the store in a folder, making it if need be. Any number of processes on one machine can share it. */
export async function sqliteStore({ folder = defaultStateFolder(), key }: SqliteStoreOptions = {}): Promise<Store> {
  if (folder === '') throw new InputError('The name of the state folder is empty.');
  let database: DatabaseSync | undefined;
  try {
    const state = prepareStateFolder(folder, key === undefined ? undefined : parseKey(key));
    const opened = (database = new DatabaseSync(state.database, { timeout: 0 }));
    const tables = await attempt(state.database, () => {
      prepareSchema(opened, state.database);
      return openTables(opened);
    });
    return storeOn(opened, tables, state);
  } catch (error) {
    database?.close();
    throw failure(folder, error);
  }
}

function storeOn(database: DatabaseSync, tables: Tables, { folder, database: file, key }: StateFolder): Store {
  const queue = new CommitQueue((changes) => attempt(file, () => tables.commit(changes)));

  return {
    key,
    paths: [folder],
    get: (name) => attempt(file, () => tables.get(name)),
    list: (prefix, after, limit) => attempt(file, () => tables.list(prefix, after, limit)),
    commit: (change) => queue.commit(change),
    purge: (now) => inPortions(database, file, () => tables.purgeSome(now)),
    auditHeads: () => attempt(file, () => [tables.audit.head()].filter((row) => row !== undefined)),
    readAudit: (range) => attempt(file, () => tables.audit.read(range)),
    pruneAudit: (chain, through) =>
      inPortions(database, file, () => chain === onlyChain && tables.audit.pruneSome(through)),
    async close() {
      await queue.close();
      if (database.isOpen) database.close();
    },
  };
}
