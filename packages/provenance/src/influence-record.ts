import { maxInfluenceRecords } from '@securetoolkit/attestations';
import { brand, claimReader, fail, readChoice, readSet, type Sealed } from '@securetoolkit/foundation';
import {
  readIdentifier,
  readOptionalIdentifier,
  type CollectionBoundaryId,
  type EvidenceId,
  type InfluenceId,
  type ProvenanceId,
} from '@securetoolkit/identifiers';

export const influenceKinds = Object.freeze([
  'unknown',
  'userMessage',
  'systemInstruction',
  'toolDescription',
  'toolResult',
  'document',
  'externalContent',
  'memory',
  'modelOutput',
  'applicationEvent',
] as const);
export type InfluenceKind = (typeof influenceKinds)[number];

export interface InfluenceClaim {
  readonly id: string;
  readonly kind: InfluenceKind;
  /** The host's pointer to the material, never the material. */
  readonly evidenceId: string;
  readonly provenanceId?: string | undefined;
  readonly parentIds?: readonly string[] | undefined;
  readonly boundaryId: string;
}

/** Something that may have shaped a proposal, whether or not it shows in the arguments. */
export interface ValidatedInfluenceRecord extends Sealed<'ValidatedInfluenceRecord'> {
  readonly id: InfluenceId;
  readonly kind: InfluenceKind;
  readonly evidenceId: EvidenceId;
  readonly provenanceId: ProvenanceId | undefined;
  readonly parentIds: readonly InfluenceId[];
  readonly boundaryId: CollectionBoundaryId;
}

const record = brand<ValidatedInfluenceRecord>();
const readClaim = claimReader<InfluenceClaim>('influence', [
  'id',
  'kind',
  'evidenceId',
  'provenanceId',
  'parentIds',
  'boundaryId',
]);

export const isInfluenceRecord = record.is;

/** A record leaves this package only inside a graph whose parents were checked. */
export function readInfluenceRecord(claim: unknown): ValidatedInfluenceRecord {
  const { id, kind, evidenceId, provenanceId, parentIds = [], boundaryId } = readClaim(claim);
  const fields = {
    id: readIdentifier<'influence'>(id, 'influence'),
    kind: readChoice(kind, influenceKinds, 'influenceKind'),
    evidenceId: readIdentifier<'evidence'>(evidenceId, 'evidence'),
    provenanceId: readOptionalIdentifier<'provenance'>(provenanceId, 'provenance'),
    parentIds: readSet(parentIds, maxInfluenceRecords, 'parents', readIdentifier<'influence'>),
    boundaryId: readIdentifier<'collectionBoundary'>(boundaryId, 'collection'),
  };
  if (fields.parentIds.includes(fields.id)) fail('selfParent', 'parents');
  return record.seal(fields);
}
