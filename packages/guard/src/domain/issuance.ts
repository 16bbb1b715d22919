import {
  issueAuthorization,
  validateAuthorization,
  type IssuanceClaim,
  type ValidatedAuthorization,
} from '@securetoolkit/authorization';
import type { PolicyDecision } from '@securetoolkit/policy';
import type { Domain } from './domain.js';

/** An allowed call is consumed at once, so its authorization needs only the shortest life. */
const immediateSeconds = 1;

/** Terms that begin at the evaluation and last `lifetime` seconds. `id` also names the consumption. */
export function termsOf(
  decision: PolicyDecision,
  id: string,
  lifetime: number,
  maxEvaluationAge: number,
): IssuanceClaim {
  const { input, snapshot, scope } = decision;
  return {
    version: 1,
    id,
    registry: input.tool.registry,
    snapshot,
    input,
    decision,
    scope,
    renewalGeneration: 1,
    issuedAt: input.evaluationTime,
    expiresAt: input.evaluationTime + lifetime,
    maxLifetime: lifetime,
    maxEvaluationAge,
    replayId: id,
    consumptionId: id,
    consumption: 'atomicSingleUseRequired',
  };
}

/** Phase 6, for a decision that needs no confirmation. */
export function authorize(
  { boundary }: Domain,
  decision: PolicyDecision,
  consumptionId: string,
): ValidatedAuthorization {
  const issuance = termsOf(decision, consumptionId, immediateSeconds, immediateSeconds);
  return validateAuthorization(issueAuthorization(boundary, issuance), { boundary, issuance }, issuance.issuedAt);
}
