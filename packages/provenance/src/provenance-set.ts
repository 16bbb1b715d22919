import { isSecurityScope, requireSameScope, type SecurityScope } from '@securetoolkit/attestations';
import { brand, claimReader, readSealed, readSet, type Sealed } from '@securetoolkit/foundation';
import { idOf } from '@securetoolkit/identifiers';
import { isProposalAssessmentReference, type ProposalAssessmentReference } from '@securetoolkit/requests';
import { isProvenanceRecord, type ValidatedProvenanceRecord } from './provenance-record.js';

export const maxProvenanceRecords = 64;

/** Nothing attests that provenance is complete, so the most that a set can say is that some was `declared`. */
export const provenanceCoverages = Object.freeze(['unknown', 'declared'] as const);
export type ProvenanceCoverage = (typeof provenanceCoverages)[number];

export interface ProvenanceSetClaim {
  readonly scope: SecurityScope;
  readonly assessment: ProposalAssessmentReference;
  /** Leave out, or leave empty, when provenance is missing. */
  readonly records?: readonly ValidatedProvenanceRecord[] | undefined;
}

/** The provenance of one proposal, in order of identifier. Records outlast a call; a set binds them to one. */
export interface ValidatedProvenanceSet extends Sealed<'ValidatedProvenanceSet'> {
  readonly scope: SecurityScope;
  readonly assessment: ProposalAssessmentReference;
  readonly coverage: ProvenanceCoverage;
  readonly records: readonly ValidatedProvenanceRecord[];
}

const set = brand<ValidatedProvenanceSet>();
const readClaim = claimReader<ProvenanceSetClaim>('provenance', ['scope', 'assessment', 'records']);

export const isProvenanceSet = set.is;

export function validateProvenanceSet(claim: ProvenanceSetClaim): ValidatedProvenanceSet {
  const { scope: claimedScope, assessment, records: claimedRecords = [] } = readClaim(claim);
  const scope = readSealed(claimedScope, isSecurityScope, 'securityScope');
  const records = readSet(claimedRecords, maxProvenanceRecords, 'provenance', readRecord, idOf);
  for (let index = 0; index < records.length; index++)
    requireSameScope((records[index] as ValidatedProvenanceRecord).scope, scope);
  return set.seal({
    scope,
    assessment: readSealed(assessment, isProposalAssessmentReference, 'assessment'),
    coverage: records.length === 0 ? 'unknown' : 'declared',
    records,
  });
}

function readRecord(value: unknown): ValidatedProvenanceRecord {
  return readSealed(value, isProvenanceRecord, 'provenance');
}
