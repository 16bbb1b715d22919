import { claimReader } from '@securetoolkit/foundation';
import { readIdentifier, type DelegationId } from '@securetoolkit/identifiers';

export interface DelegationFactClaim {
  readonly kind: 'delegation';
  readonly id: string;
}

/** Says that a delegation exists, and nothing of what it permits. */
export interface DelegationFact extends DelegationFactClaim {
  readonly id: DelegationId;
}

export const delegationFactKeys = ['kind', 'id'] as const;
const readClaim = claimReader<DelegationFactClaim>('fact', delegationFactKeys);

export function readDelegationFact(claim: unknown): DelegationFact {
  const { id } = readClaim(claim);
  return Object.freeze({ kind: 'delegation', id: readIdentifier<'delegation'>(id, 'delegation') });
}
