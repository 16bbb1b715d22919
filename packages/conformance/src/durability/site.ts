import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openLedger, type AuditRecord, type Ledger } from '@securetoolkit/guard';
import { openStore, type Address } from './replica/address.js';
import { Replica, type ReplicaOptions } from './replica/replica.js';

/** A throwaway PostgreSQL server. */
export interface DatabaseServer {
  createDatabase(): Promise<string>;
  start(): Promise<void>;
  stop(mode: 'fast' | 'immediate'): Promise<void>;
  limitFileSize(bytes: number | 'unlimited'): Promise<void>;
}

export type Backend = 'memory' | 'sqlite' | DatabaseServer;

/** One empty store, the processes that share it, and a file in which their tools leave proof of each execution. */
export class Site {
  readonly address: Address;
  readonly witness: string;
  readonly #replicas: Replica[] = [];

  private constructor(address: Address, witness: string) {
    this.address = address;
    this.witness = witness;
  }

  static async use<Result>(backend: Backend, work: (site: Site) => Promise<Result>): Promise<Result> {
    const folder = mkdtempSync(join(tmpdir(), 'stk-site-'));
    const site = new Site(await addressOf(backend, folder), join(folder, 'executions'));
    writeFileSync(site.witness, '');
    try {
      return await work(site);
    } finally {
      await Promise.all(site.#replicas.map((replica) => replica.kill()));
      rmSync(folder, { recursive: true, force: true });
    }
  }

  /** Starts a process, which opens the store when it is first asked to do something. */
  start(options: Partial<ReplicaOptions> = {}): Replica {
    const replica = new Replica({ address: this.address, witness: this.witness, ...options });
    this.#replicas.push(replica);
    return replica;
  }

  /** The reference of each payment that was made, as often as it was made. */
  executions(): string[] {
    return readFileSync(this.witness, 'utf8').split('\n').slice(0, -1);
  }

  async withLedger<Result>(work: (ledger: Ledger) => Promise<Result>): Promise<Result> {
    const ledger = await openLedger({ store: await openStore(this.address) });
    try {
      return await work(ledger);
    } finally {
      await ledger.close();
    }
  }

  records(): Promise<AuditRecord[]> {
    return this.withLedger(async ({ audit }) => {
      const records = [];
      for await (const record of audit.read()) records.push(record);
      return records;
    });
  }
}

async function addressOf(backend: Backend, folder: string): Promise<Address> {
  if (backend === 'memory') return { kind: 'memory' };
  if (backend === 'sqlite') return { kind: 'sqlite', folder: join(folder, 'state') };
  return { kind: 'postgres', url: await backend.createDatabase(), key: randomBytes(32).toString('hex') };
}
