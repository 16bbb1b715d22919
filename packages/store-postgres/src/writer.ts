import { planTransaction, StoreError, type ChainEnd, type Change } from '@securetoolkit/guard';
import { auditHeads } from './audit-table.js';
import { ChainChoice } from './chain-choice.js';
import { propose } from './commit-function.js';
import type { Server } from './server.js';

const longestWait = 10_000;
const noChain: ChainEnd = { chain: 0, head: undefined };

/**
 * Commits one group at a time. It plans as if the expectations held and its chain were still its own, and plans again
 * only when the server says that it wrote nothing. A commit whose fate is unknown throws.
 */
export class Writer {
  readonly #server: Server;
  readonly #chains = new ChainChoice();
  #end: ChainEnd | undefined;

  constructor(server: Server) {
    this.#server = server;
  }

  async write(changes: readonly Change[]): Promise<(string | undefined)[]> {
    const answers = new Array<string | undefined>(changes.length);
    const deadline = performance.now() + longestWait;
    let open = changes.map((change, index) => ({ change, index }));

    while (open.length > 0) {
      if (performance.now() > deadline)
        throw new StoreError('The PostgreSQL store is too busy: other writers kept coming first.');
      const group = open.map(({ change }) => change);
      const end = group.some(({ events }) => events.length > 0) ? await this.#chainEnd() : noChain;
      const assumed = assumedVersions(group);
      const planned = planTransaction(group, (key) => assumed.get(key), end);
      const durable = group.some((change) => change.durable);
      const reply = await propose(this.#server, { ...planned, assumed, end, durable });

      if (reply.status === 'committed') {
        if (planned.rows.length > 0) this.#end = { chain: end.chain, head: planned.rows.at(-1) };
        open.forEach(({ index }, position) => (answers[index] = planned.answers[position]));
        break;
      }
      if (reply.status === 'chain-taken') this.#end = undefined;
      if (reply.status === 'stale') {
        for (const [key, version] of reply.versions) assumed.set(key, version ?? undefined);
        // Only what the database itself contradicts is settled: a change that lost to one of those may yet succeed.
        for (const { change, index } of open) {
          answers[index] = change.expect.find(({ key, version }) => assumed.get(key) !== version)?.key;
        }
        open = open.filter(({ index }) => answers[index] === undefined);
      }
    }
    return answers;
  }

  /** A new chain is not remembered until it has rows, so that no gap opens below it. */
  async #chainEnd(): Promise<ChainEnd> {
    if (this.#end) return this.#end;
    const end = this.#chains.choose(await auditHeads(this.#server));
    if (end.head) this.#end = end;
    return end;
  }
}

/** What the database must hold if the first expectation on each key is right. */
function assumedVersions(changes: readonly Change[]): Map<string, string | undefined> {
  const assumed = new Map<string, string | undefined>();
  for (const { expect } of changes) {
    for (const { key, version } of expect) if (!assumed.has(key)) assumed.set(key, version);
  }
  return assumed;
}
