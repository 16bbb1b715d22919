import type { Vault } from '../vault/vault.js';
import { chainStart, type Position } from './chain.js';

export function startKey(chain: number): string {
  return `audit-start/${chain}`;
}

/** Where a chain begins, now that its oldest rows may have been pruned. */
export async function startOf(vault: Vault, chain: number): Promise<Position> {
  return (await vault.read<Position>(startKey(chain))).value ?? chainStart;
}
