import { claimReader, readChoice, readList } from '@securetoolkit/foundation';
import { readIdentifier, type EvidenceId, type ProvenanceId } from '@securetoolkit/identifiers';

export const maxTransformations = 8;

/** Where material came from. No source is trusted for being what it is. */
export const provenanceSources = Object.freeze([
  'unknown',
  'userInput',
  'hostGenerated',
  'applicationState',
  'localData',
  'importedData',
  'toolOutput',
  'externalContent',
  'modelOutput',
] as const);
export type ProvenanceSource = (typeof provenanceSources)[number];

export const transformations = Object.freeze([
  'extracted',
  'filtered',
  'redacted',
  'summarized',
  'translated',
  'modelGenerated',
  'combined',
] as const);
export type Transformation = (typeof transformations)[number];

export interface ProvenanceFactClaim {
  readonly kind: 'provenance';
  readonly id: string;
  readonly source: ProvenanceSource;
  /** The host's pointer to the material, never the material. */
  readonly evidenceId: string;
  /** In the order in which they happened. */
  readonly transformations: readonly Transformation[];
}

export interface ProvenanceFact extends ProvenanceFactClaim {
  readonly id: ProvenanceId;
  readonly evidenceId: EvidenceId;
}

export const provenanceFactKeys = ['kind', 'id', 'source', 'evidenceId', 'transformations'] as const;
const readClaim = claimReader<ProvenanceFactClaim>('fact', provenanceFactKeys);

export function readProvenanceFact(claim: unknown): ProvenanceFact {
  const { id, source, evidenceId, transformations: lineage } = readClaim(claim);
  return Object.freeze({
    kind: 'provenance',
    id: readIdentifier<'provenance'>(id, 'provenance'),
    source: readChoice(source, provenanceSources, 'source'),
    evidenceId: readIdentifier<'evidence'>(evidenceId, 'evidence'),
    transformations: readList(lineage, maxTransformations, 'transformations', readTransformation),
  });
}

function readTransformation(value: unknown): Transformation {
  return readChoice(value, transformations, 'transformations');
}
