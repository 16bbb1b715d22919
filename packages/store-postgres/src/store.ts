import { CommitQueue, parseKey, type Store } from '@securetoolkit/guard';
import { auditHeads, pruneAudit, readAudit } from './audit-table.js';
import { getEntry, listEntries, purgeEntries } from './entry-table.js';
import { prepareSchema } from './schema.js';
import { Server } from './server.js';
import { Writer } from './writer.js';

export interface PostgresStoreOptions {
  /** Such as `postgres://user:password@host:5432/database`. The usual `PG*` variables fill in what it leaves out. */
  readonly url: string;
  /** At least 32 bytes, or their hex or base64. Every replica needs the same, and the database never sees it. */
  readonly key: string | Uint8Array;
}

/** Connects, and makes the tables at the first start. Any number of replicas can share them. */
export async function postgresStore(options: PostgresStoreOptions): Promise<Store> {
  const key = parseKey(options.key);
  const server = new Server(options.url);
  try {
    await prepareSchema(server);
  } catch (error) {
    await server.close();
    throw error;
  }

  const [first, second] = [new Writer(server), new Writer(server)];
  const queue = new CommitQueue(
    (changes) => first.write(changes),
    (changes) => second.write(changes),
  );
  return {
    key,
    paths: [],
    get: (name) => getEntry(server, name),
    list: (prefix, after, limit) => listEntries(server, prefix, after, limit),
    commit: (change) => queue.commit(change),
    purge: (now) => purgeEntries(server, now),
    auditHeads: () => auditHeads(server),
    readAudit: (range) => readAudit(server, range),
    pruneAudit: (chain, through) => pruneAudit(server, chain, through),
    async close() {
      await queue.close();
      await server.close();
    },
  };
}
