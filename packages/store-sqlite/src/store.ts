import { setTimeout } from 'node:timers/promises';
import { CommitQueue, InputError, parseKey, type Store } from '@securetoolkit/guard';
import Database from 'better-sqlite3';
import { attempt, failure } from './attempt.js';
import { prepareSchema } from './schema.js';
import { defaultStateFolder, prepareStateFolder, type StateFolder } from './state-folder.js';
import { onlyChain, openTables, type Tables } from './tables.js';

export interface SqliteStoreOptions {
  /** Holds the database and its key file, on a local disk. By default, the user's state folder. */
  readonly folder?: string | undefined;
  /** At least 32 bytes, or their hex or base64. By default a key file in the folder, made at the first start. */
  readonly key?: string | Uint8Array | undefined;
}

/** Opens the store in a folder, making it if need be. Any number of processes on one machine can share it. */
export async function sqliteStore({ folder = defaultStateFolder(), key }: SqliteStoreOptions = {}): Promise<Store> {
  if (folder === '') throw new InputError('The name of the state folder is empty.');
  let database: Database.Database | undefined;
  try {
    const state = prepareStateFolder(folder, key === undefined ? undefined : parseKey(key));
    const opened = (database = new Database(state.database, { timeout: 0, fileMustExist: true }));
    const tables = await attempt(state.database, () => {
      prepareSchema(opened);
      return openTables(opened);
    });
    return storeOn(opened, tables, state);
  } catch (error) {
    database?.close();
    throw failure(folder, error);
  }
}

function storeOn(database: Database.Database, tables: Tables, { folder, database: file, key }: StateFolder): Store {
  const queue = new CommitQueue((changes) => attempt(file, () => tables.commit(changes)));

  async function inPortions(removeSome: () => boolean): Promise<void> {
    // The pause outlasts a waiting process's, which therefore gets its turn.
    while ((await attempt(file, removeSome)) && database.open) await setTimeout(2);
  }

  return {
    key,
    paths: [folder],
    get: (name) => attempt(file, () => tables.get(name)),
    list: (prefix, after, limit) => attempt(file, () => tables.list(prefix, after, limit)),
    commit: (change) => queue.commit(change),
    purge: (now) => inPortions(() => tables.purgeSome(now)),
    auditHeads: () => attempt(file, () => tables.auditHeads()),
    readAudit: (range) => attempt(file, () => tables.readAudit(range)),
    pruneAudit: (chain, through) => inPortions(() => chain === onlyChain && tables.pruneSome(through)),
    async close() {
      await queue.close();
      database.close();
    },
  };
}
