import type { ProvenanceSource, Transformation } from '@securetoolkit/attestations';
import { readSealed } from '@securetoolkit/foundation';
import type { EpochSeconds, EvidenceId, ProvenanceId, SubjectId } from '@securetoolkit/identifiers';
import type { DecisionScope } from '@securetoolkit/policy';
import type { ProvenanceTrust } from '@securetoolkit/provenance';
import { argumentsOf, type JsonObject } from '@securetoolkit/requests';
import { isConfirmationChallenge, type ConfirmationChallenge } from './challenge.js';

export interface PresentedOrigin {
  readonly id: ProvenanceId;
  readonly source: ProvenanceSource;
  readonly evidenceId: EvidenceId;
  readonly transformations: readonly Transformation[];
  readonly trust: ProvenanceTrust;
}

/** What the person must be able to see before answering. It is plain data, and nothing accepts it as evidence. */
export interface PresentationFacts {
  readonly subject: SubjectId;
  readonly tool: string;
  readonly effect: DecisionScope;
  /** The model's text, uncut. Show it as data, never as a label. */
  readonly arguments: JsonObject;
  readonly provenance: readonly PresentedOrigin[];
  readonly reasons: readonly string[];
  readonly expiresAt: EpochSeconds;
}

/** Depends on the challenge binding alone. */
export function presentationOf(challenge: ConfirmationChallenge): PresentationFacts {
  const { prospective, expiresAt } = readSealed(challenge, isConfirmationChallenge, 'challenge').binding;
  const { input, scope, decision } = prospective;
  return {
    subject: input.context.subject,
    tool: input.tool.definition.name,
    effect: scope,
    arguments: argumentsOf(input.request),
    provenance: input.provenance.records.map(({ id, source, evidenceId, transformations, trust }) => ({
      id,
      source,
      evidenceId,
      transformations,
      trust,
    })),
    reasons: decision.reasons,
    expiresAt,
  };
}
