import type { Issuer } from '@securetoolkit/attestations';
import { readSealed } from '@securetoolkit/foundation';
import { isEvaluationInput, type EvaluationInput } from './evaluation-input.js';

/** The authorities on whose word the input rests, each once, in order of identifier. */
export function issuersOf(input: EvaluationInput): Issuer[] {
  const { attestations } = readSealed(input, isEvaluationInput, 'evaluationInput');
  const issuers = new Map(attestations.map(({ issuer }) => [issuer.id, issuer]));
  return [...issuers.values()].sort((left, right) => (left.id < right.id ? -1 : 1));
}
