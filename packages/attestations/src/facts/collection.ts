import { claimReader, readSet } from '@securetoolkit/foundation';
import { readIdentifier, type CollectionBoundaryId, type InfluenceId } from '@securetoolkit/identifiers';

export const maxInfluenceRecords = 64;

export interface CollectionFactClaim {
  readonly kind: 'influenceCollection';
  readonly boundaryId: string;
  readonly influenceIds: readonly string[];
}

/** Every influence that a collector could see inside one boundary. It says nothing of any other boundary. */
export interface CollectionFact extends CollectionFactClaim {
  readonly boundaryId: CollectionBoundaryId;
  readonly influenceIds: readonly InfluenceId[];
}

export const collectionFactKeys = ['kind', 'boundaryId', 'influenceIds'] as const;
const readClaim = claimReader<CollectionFactClaim>('fact', collectionFactKeys);

export function readCollectionFact(claim: unknown): CollectionFact {
  const { boundaryId, influenceIds } = readClaim(claim);
  return Object.freeze({
    kind: 'influenceCollection',
    boundaryId: readIdentifier<'collectionBoundary'>(boundaryId, 'collection'),
    influenceIds: readSet(influenceIds, maxInfluenceRecords, 'influence', readIdentifier<'influence'>),
  });
}
