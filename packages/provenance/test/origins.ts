import {
  validateInfluenceGraph,
  validateProvenanceRecord,
  type Completeness,
  type InfluenceClaim,
  type ProvenanceClaim,
} from '@securetoolkit/provenance';
import { adaScope, now, type Host } from '../../attestations/test/host.js';

/** A provenance record, which the host attests if `attested` is set. */
export type RecordSketch = Partial<ProvenanceClaim> & { id: string; attested?: boolean };

/** A collection with its records, which the host attests if it is complete. */
export interface CollectionSketch {
  boundaryId?: string;
  completeness: Completeness;
  records?: (Partial<InfluenceClaim> & { id: string })[];
}

export function buildRecord(host: Host, { attested, ...sketch }: RecordSketch, scope = adaScope) {
  const fact = { source: 'userInput', evidenceId: 'message-1', transformations: [], ...sketch } as const;
  const attestation = attested
    ? host.attest(`origin-${fact.id}`, { kind: 'provenance', ...fact }, { ...scope })
    : undefined;
  return validateProvenanceRecord(
    { ...fact, attestationId: attestation?.id },
    { scope, attestation, evaluationTime: now },
  );
}

export function influenceClaim(id: string, overrides: Partial<InfluenceClaim> = {}): InfluenceClaim {
  return { id, kind: 'toolResult', evidenceId: 'result-1', boundaryId: 'chat', ...overrides };
}

export function buildGraph(host: Host, sketches: CollectionSketch[], scope = adaScope) {
  const parts = sketches.map(({ boundaryId = 'chat', completeness, records = [] }) => {
    const fact = { kind: 'influenceCollection', boundaryId, influenceIds: records.map(({ id }) => id) } as const;
    const attestation = completeness === 'complete' ? host.attest(`seen-${boundaryId}`, fact, { ...scope }) : undefined;
    return {
      attestation,
      collection: { boundaryId, completeness, attestationId: attestation?.id },
      records: records.map((record) => influenceClaim(record.id, { boundaryId, ...record })),
    };
  });
  return validateInfluenceGraph(
    { records: parts.flatMap((part) => part.records), collections: parts.map((part) => part.collection) },
    { scope, attestations: parts.flatMap((part) => part.attestation ?? []), evaluationTime: now },
  );
}
