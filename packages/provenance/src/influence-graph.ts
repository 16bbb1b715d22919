import {
  isHostAttestation,
  isSecurityScope,
  maxAttestations,
  maxInfluenceRecords,
  type SecurityScope,
  type ValidatedHostAttestation,
} from '@securetoolkit/attestations';
import { brand, claimReader, fail, readSealed, readSet, type Sealed } from '@securetoolkit/foundation';
import { idOf, readTime, type CollectionBoundaryId, type EpochSeconds } from '@securetoolkit/identifiers';
import {
  readDeclaration,
  validateCollection,
  type Declaration,
  type InfluenceCollectionClaim,
  type ValidatedInfluenceCollection,
} from './influence-collection.js';
import { requireSoundParents } from './influence-parents.js';
import { readInfluenceRecord, type InfluenceClaim, type ValidatedInfluenceRecord } from './influence-record.js';

export const maxCollectionBoundaries = 8;

export interface InfluenceGraphClaim {
  readonly records: readonly InfluenceClaim[];
  /** A boundary that a record names and that is not declared here has `unknown` completeness. */
  readonly collections: readonly InfluenceCollectionClaim[];
}

export interface InfluenceEvidence {
  readonly scope: SecurityScope;
  /** One for each complete collection. */
  readonly attestations?: readonly ValidatedHostAttestation[] | undefined;
  readonly evaluationTime: EpochSeconds;
}

/** All known influences, kept apart by boundary. It serves every call until the influences change. */
export interface ValidatedInfluenceGraph extends Sealed<'ValidatedInfluenceGraph'> {
  readonly scope: SecurityScope;
  readonly collections: readonly ValidatedInfluenceCollection[];
}

const graph = brand<ValidatedInfluenceGraph>();
const readClaim = claimReader<InfluenceGraphClaim>('influence', ['records', 'collections']);
const readEvidence = claimReader<InfluenceEvidence>('evidence', ['scope', 'attestations', 'evaluationTime']);

export const isInfluenceGraph = graph.is;

export function validateInfluenceGraph(
  claim: InfluenceGraphClaim,
  evidence: InfluenceEvidence,
): ValidatedInfluenceGraph {
  const { records: recordClaims, collections: collectionClaims } = readClaim(claim);
  const { scope, attestations = [], evaluationTime } = readEvidence(evidence);
  const records = readSet(recordClaims, maxInfluenceRecords, 'influence', readInfluenceRecord, idOf);
  const declared = readSet(collectionClaims, maxCollectionBoundaries, 'collection', readDeclaration, boundaryIdOf);
  const collectors = {
    scope: readSealed(scope, isSecurityScope, 'securityScope'),
    attestations: readSet(attestations, maxAttestations, 'attestation', readAttestation, idOf),
    time: readTime(evaluationTime, 'evaluationTime'),
  };

  requireSoundParents(records);
  const collections = declareEveryBoundary(declared, records).map((each) =>
    validateCollection(each, records, collectors),
  );
  requireAllUsed(collectors.attestations, collections);
  return graph.seal({ scope: collectors.scope, collections: Object.freeze(collections) });
}

function declareEveryBoundary(
  declared: readonly Declaration[],
  records: readonly ValidatedInfluenceRecord[],
): Declaration[] {
  const boundaryIds = [...new Set([...declared, ...records].map(boundaryIdOf))].sort();
  if (boundaryIds.length > maxCollectionBoundaries) fail('limitExceeded', 'collection', maxCollectionBoundaries);
  return boundaryIds.map(
    (boundaryId) => declared.find((each) => each.boundaryId === boundaryId) ?? { boundaryId, completeness: 'unknown' },
  );
}

function requireAllUsed(
  attestations: readonly ValidatedHostAttestation[],
  collections: readonly ValidatedInfluenceCollection[],
): void {
  for (const attestation of attestations) {
    if (!collections.some((collection) => collection.attestation === attestation))
      fail('unexpectedAttestation', 'collection');
  }
}

function readAttestation(value: unknown): ValidatedHostAttestation {
  return readSealed(value, isHostAttestation, 'attestation');
}

function boundaryIdOf(item: { readonly boundaryId: CollectionBoundaryId }): CollectionBoundaryId {
  return item.boundaryId;
}
