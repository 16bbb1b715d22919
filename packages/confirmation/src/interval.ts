import type { EvaluationInput } from '@securetoolkit/evaluation-input';
import { fail, type FailureField } from '@securetoolkit/foundation';
import type { EpochSeconds } from '@securetoolkit/identifiers';

/** Refuses an interval that is empty, is longer than `maxSeconds`, or outlasts the evidence on which the input rests. */
export function requireBoundedInterval(
  from: EpochSeconds,
  until: EpochSeconds,
  maxSeconds: number,
  input: EvaluationInput,
  field: FailureField,
): void {
  if (until <= from) fail('invalidTimeOrder', field);
  if (until - from > maxSeconds) fail('limitExceeded', field, maxSeconds);
  if (until > input.evidenceExpiresAt) fail('outlivesEvidence', field);
}
