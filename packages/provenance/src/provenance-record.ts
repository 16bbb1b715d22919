import {
  isHostAttestation,
  isSecurityScope,
  readProvenanceFact,
  requireAttested,
  type ProvenanceFact,
  type ProvenanceFactClaim,
  type ProvenanceSource,
  type SecurityScope,
  type Transformation,
  type ValidatedHostAttestation,
} from '@securetoolkit/attestations';
import { brand, claimReader, fail, readSealed, requireEqual, type Sealed } from '@securetoolkit/foundation';
import {
  isSubset,
  readOptionalIdentifier,
  readTime,
  type EpochSeconds,
  type EvidenceId,
  type ProvenanceId,
} from '@securetoolkit/identifiers';

export const provenanceTrusts = Object.freeze(['unknown', 'untrusted', 'hostVerified'] as const);
export type ProvenanceTrust = (typeof provenanceTrusts)[number];

/** These only take material away. The others can add to it, so no attestation vouches for what comes out. */
const verifiableTransformations: readonly Transformation[] = ['extracted', 'filtered', 'redacted'];

export interface ProvenanceClaim extends Omit<ProvenanceFactClaim, 'kind'> {
  readonly attestationId?: string | undefined;
}

export interface ProvenanceEvidence {
  readonly scope: SecurityScope;
  readonly attestation?: ValidatedHostAttestation | undefined;
  readonly evaluationTime: EpochSeconds;
}

/** Where some material came from. `hostVerified` means that the host attested this record, not that the material is safe. */
export interface ValidatedProvenanceRecord extends Sealed<'ValidatedProvenanceRecord'> {
  readonly id: ProvenanceId;
  readonly scope: SecurityScope;
  readonly source: ProvenanceSource;
  readonly evidenceId: EvidenceId;
  readonly transformations: readonly Transformation[];
  readonly trust: ProvenanceTrust;
  readonly attestation: ValidatedHostAttestation | undefined;
}

const record = brand<ValidatedProvenanceRecord>();
const readClaim = claimReader<ProvenanceClaim>('provenance', [
  'id',
  'source',
  'evidenceId',
  'transformations',
  'attestationId',
]);
const readEvidence = claimReader<ProvenanceEvidence>('evidence', ['scope', 'attestation', 'evaluationTime']);

export const isProvenanceRecord = record.is;

/** Absent evidence leaves a record untrusted; evidence that does not match is refused. */
export function validateProvenanceRecord(
  claim: ProvenanceClaim,
  evidence: ProvenanceEvidence,
): ValidatedProvenanceRecord {
  const { id, source, evidenceId, transformations, attestationId } = readClaim(claim);
  const { scope: claimedScope, attestation: offered, evaluationTime } = readEvidence(evidence);
  const fact = readProvenanceFact({ id, source, evidenceId, transformations });
  const reference = readOptionalIdentifier(attestationId, 'attestation');
  const scope = readSealed(claimedScope, isSecurityScope, 'securityScope');
  const time = readTime(evaluationTime, 'evaluationTime');
  const attestation = offered === undefined ? undefined : readSealed(offered, isHostAttestation, 'attestation');

  if (attestation !== undefined) {
    if (reference === undefined) fail('unexpectedAttestation', 'provenance');
    requireEqual(reference, attestation.id, 'attestation');
    requireAttested(attestation, fact, scope, time);
  }

  return record.seal({
    id: fact.id,
    scope,
    source: fact.source,
    evidenceId: fact.evidenceId,
    transformations: fact.transformations,
    trust: trustOf(fact, attestation !== undefined),
    attestation,
  });
}

function trustOf({ source, transformations }: ProvenanceFact, isAttested: boolean): ProvenanceTrust {
  if (source === 'unknown') return 'unknown';
  const isVerifiable = source !== 'modelOutput' && isSubset(transformations, verifiableTransformations);
  return isAttested && isVerifiable ? 'hostVerified' : 'untrusted';
}
