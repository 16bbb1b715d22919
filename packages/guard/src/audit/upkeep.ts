import { InputError, StoreError } from '../errors.js';
import type { AuditRow } from '../store/store.js';
import { again, untilSettled } from '../vault/contention.js';
import { never, type Vault } from '../vault/vault.js';
import { chainStart, macAfter, type Position } from './chain.js';
import { startKey, startOf } from './start.js';
import { walk } from './verify.js';

/** Removes the verified records older than `before`. A chain keeps its last row, which the next one links to. */
export async function prune(vault: Vault, before: Date): Promise<number> {
  if (Number.isNaN(before.getTime())) throw new InputError('The time to prune before is not a valid date.');
  let removed = 0;
  for (const { chain, sequence: last } of await vault.store.auditHeads()) {
    const { start, end, problem } = await walk(
      vault,
      chain,
      (row) => row.time < before.getTime() && row.sequence < last,
    );
    // Pruning a break would destroy the evidence of it.
    if (problem) throw new StoreError(`Audit chain ${chain} was not pruned: record ${end.sequence + 1} ${problem}.`);
    await cut(vault, chain, end);
    removed += end.sequence - start.sequence;
  }
  return removed;
}

export async function trimToCapacity(vault: Vault): Promise<void> {
  const { store } = vault;
  if (store.auditCapacity === undefined) return;
  for (const { chain, sequence } of await store.auditHeads()) {
    const [row] = await store.readAudit({
      chain,
      beyond: sequence - store.auditCapacity + 1,
      newestFirst: true,
      limit: 1,
    });
    if (row) await cut(vault, chain, row);
  }
}

/** The new start is authenticated and stored first, so that pruning can be told from removal. */
async function cut(vault: Vault, chain: number, { sequence, mac }: Position): Promise<void> {
  await untilSettled(async () => {
    const start = await vault.read<Position>(startKey(chain));
    if ((start.value ?? chainStart).sequence >= sequence) return undefined;
    return (await vault.commit({ expect: [start], put: [vault.entry(start.key, { sequence, mac }, never)] }))
      ? again
      : undefined;
  });
  await vault.store.pruneAudit(chain, sequence);
}

/** The present, or a later time that the log proves has already come. */
export async function latestTime(vault: Vault): Promise<number> {
  const heads = await vault.store.auditHeads();
  let latest = vault.clock.now();
  for (const head of heads) if (head.time > latest && (await isGenuine(vault, head))) latest = head.time;
  return latest;
}

async function isGenuine(vault: Vault, row: AuditRow): Promise<boolean> {
  const [previous] = await vault.store.readAudit({
    chain: row.chain,
    beyond: row.sequence,
    newestFirst: true,
    limit: 1,
  });
  return row.mac === macAfter(vault.keys, row.chain, previous ?? (await startOf(vault, row.chain)), row);
}
