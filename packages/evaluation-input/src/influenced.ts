import { readSealed } from '@securetoolkit/foundation';
import {
  isInfluenceRecord,
  type ValidatedInfluenceCollection,
  type ValidatedInfluenceRecord,
} from '@securetoolkit/provenance';
import { isEvaluationInput, type EvaluationInput } from './evaluation-input.js';

/** Whether the record's provenance is a host-verified record of this input. A parent's trust counts for nothing. */
export function isTrustedInfluence(input: EvaluationInput, record: ValidatedInfluenceRecord): boolean {
  const { provenance } = readSealed(input, isEvaluationInput, 'evaluationInput');
  const { provenanceId } = readSealed(record, isInfluenceRecord, 'influence');
  for (const { id, trust } of provenance.records) if (id === provenanceId) return trust === 'hostVerified';
  return false;
}

/**
 * Whether anything untrusted may have shaped the proposal. Not knowing counts as yes: it is false only when there is
 * a collection, every collection is complete, and every influence in them is trusted.
 */
export function isInfluenced(input: EvaluationInput): boolean {
  const { collections } = readSealed(input, isEvaluationInput, 'evaluationInput').influence;
  for (let index = 0; index < collections.length; index++) {
    const { completeness, records } = collections[index] as ValidatedInfluenceCollection;
    if (completeness !== 'complete') return true;
    for (const record of records) if (!isTrustedInfluence(input, record)) return true;
  }
  return collections.length === 0;
}
