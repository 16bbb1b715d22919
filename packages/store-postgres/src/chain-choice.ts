import { randomInt } from 'node:crypto';
import type { AuditRow, ChainEnd } from '@securetoolkit/guard';

/**
 * Finds an audit chain that no other replica is writing: one whose head has not moved since the last look, or else a
 * new one. Busy replicas so settle on a chain each, and restarted ones take up the chains that were left.
 */
export class ChainChoice {
  #seen: Set<string> | undefined;

  choose(heads: readonly AuditRow[]): ChainEnd {
    const quiet = heads.filter(({ mac }) => this.#seen?.has(mac) ?? true);
    this.#seen = new Set(heads.map(({ mac }) => mac));
    const head = quiet.length > 0 ? quiet[randomInt(quiet.length)] : undefined;
    return { chain: head?.chain ?? (heads.at(-1)?.chain ?? 0) + 1, head };
  }
}
