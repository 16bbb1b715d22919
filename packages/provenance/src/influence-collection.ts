import { requireAttested, type SecurityScope, type ValidatedHostAttestation } from '@securetoolkit/attestations';
import { brand, claimReader, fail, readChoice, type Sealed } from '@securetoolkit/foundation';
import {
  idOf,
  readIdentifier,
  type AttestationId,
  type CollectionBoundaryId,
  type EpochSeconds,
} from '@securetoolkit/identifiers';
import type { ValidatedInfluenceRecord } from './influence-record.js';

export const completenesses = Object.freeze(['unknown', 'partial', 'complete'] as const);
export type Completeness = (typeof completenesses)[number];

export interface InfluenceCollectionClaim {
  readonly boundaryId: string;
  readonly completeness: Completeness;
  /** Required for `complete`, and refused otherwise. */
  readonly attestationId?: string | undefined;
}

/** The influences inside one boundary. `complete` speaks for that boundary alone, never for the whole proposal. */
export interface ValidatedInfluenceCollection extends Sealed<'ValidatedInfluenceCollection'> {
  readonly boundaryId: CollectionBoundaryId;
  readonly completeness: Completeness;
  readonly records: readonly ValidatedInfluenceRecord[];
  readonly attestation: ValidatedHostAttestation | undefined;
}

/** A well-formed collection claim, whose completeness is still only claimed. */
export interface Declaration extends InfluenceCollectionClaim {
  readonly boundaryId: CollectionBoundaryId;
  readonly attestationId?: AttestationId;
}

export interface CollectorEvidence {
  readonly scope: SecurityScope;
  readonly attestations: readonly ValidatedHostAttestation[];
  readonly time: EpochSeconds;
}

const collection = brand<ValidatedInfluenceCollection>();
const readClaim = claimReader<InfluenceCollectionClaim>('collection', ['boundaryId', 'completeness', 'attestationId']);

export const isInfluenceCollection = collection.is;

export function readDeclaration(claim: unknown): Declaration {
  const { boundaryId, completeness, attestationId } = readClaim(claim);
  const declaration = {
    boundaryId: readIdentifier<'collectionBoundary'>(boundaryId, 'collection'),
    completeness: readChoice(completeness, completenesses, 'completeness'),
  };
  if (declaration.completeness === 'complete') {
    return { ...declaration, attestationId: readIdentifier<'attestation'>(attestationId, 'attestation') };
  }
  return attestationId === undefined ? declaration : fail('unexpectedAttestation', 'collection');
}

/** Takes from `allRecords` those of the declared boundary, so none of them can be left out of a complete collection. */
export function validateCollection(
  { boundaryId, completeness, attestationId }: Declaration,
  allRecords: readonly ValidatedInfluenceRecord[],
  { scope, attestations, time }: CollectorEvidence,
): ValidatedInfluenceCollection {
  const records = Object.freeze(allRecords.filter((record) => record.boundaryId === boundaryId));
  if (completeness !== 'complete')
    return collection.seal({ boundaryId, completeness, records, attestation: undefined });

  const attestation = attestations.find(({ id }) => id === attestationId) ?? fail('missing', 'attestation');
  requireAttested(
    attestation,
    { kind: 'influenceCollection', boundaryId, influenceIds: records.map(idOf) },
    scope,
    time,
  );
  return collection.seal({ boundaryId, completeness, records, attestation });
}
