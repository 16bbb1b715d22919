import { isHostCapabilityBoundary, type HostCapabilityBoundary } from '@securetoolkit/attestations';
import { isEvaluatedUnder } from '@securetoolkit/evaluation-input';
import { brand, fail, readSealed, requireEqual, type Sealed } from '@securetoolkit/foundation';
import { readTime, requireWithin, type EpochSeconds } from '@securetoolkit/identifiers';
import { evaluatePolicy } from '@securetoolkit/policy';
import { requireIssuable } from './obligations.js';
import { readTerms, type IssuanceClaim, type IssuanceTerms } from './terms.js';

/**
 * Terms that passed every issuance check. They are inert: the decision may still need confirmation, and nothing
 * accepts them in place of an authorization.
 */
export interface IssuanceFacts extends IssuanceTerms, Sealed<'IssuanceFacts'> {}

const facts = brand<IssuanceFacts>();

export const isIssuanceFacts = facts.is;

/** The checks that ordinary and confirmed issuance share, and that both validations repeat. */
export function checkIssuance(boundary: HostCapabilityBoundary, claim: IssuanceClaim): IssuanceFacts {
  readSealed(boundary, isHostCapabilityBoundary, 'boundary');
  const terms = readTerms(claim);

  if (!isEvaluatedUnder(terms.input, boundary)) fail('foreignBoundary', 'evaluationInput');
  requireContinuity(terms);
  const recomputed = evaluatePolicy(terms.snapshot, terms.input);
  requireEqual(terms.decision, recomputed, 'decision');
  requireIssuable(recomputed);
  requireEqual(terms.scope.capabilities, recomputed.scope.capabilities, 'capabilities');
  requireEqual(terms.scope.resources, recomputed.scope.resources, 'resources');
  requireBoundedLifetime(terms);
  requireRecentEvaluation(terms, terms.issuedAt);
  return facts.seal(terms);
}

/** Refuses a time outside the authorization's interval, or by which its evaluation has grown too old. */
export function requireCurrent(issuance: IssuanceFacts, time: EpochSeconds): void {
  const { issuedAt, expiresAt } = readSealed(issuance, facts.is, 'authorization');
  requireWithin(readTime(time, 'validationTime'), issuedAt, expiresAt, 'authorization');
  requireRecentEvaluation(issuance, time);
}

function requireContinuity({ registry, snapshot, input, decision, renewalGeneration }: IssuanceTerms): void {
  requireEqual(input.tool.registry, registry, 'registry');
  requireEqual(decision.snapshot, snapshot, 'policy');
  requireEqual(decision.input, input, 'evaluationInput');
  requireEqual(input.renewalGeneration, renewalGeneration, 'renewalGeneration');
}

function requireBoundedLifetime({ input, issuedAt, expiresAt, maxLifetime }: IssuanceTerms): void {
  if (issuedAt < input.evaluationTime || expiresAt <= issuedAt) fail('invalidTimeOrder', 'authorization');
  if (expiresAt - issuedAt > maxLifetime) fail('lifetimeExceeded', 'authorization');
  if (expiresAt > input.evidenceExpiresAt) fail('outlivesEvidence', 'authorization');
}

function requireRecentEvaluation({ input, maxEvaluationAge }: IssuanceTerms, time: EpochSeconds): void {
  if (time - input.evaluationTime > maxEvaluationAge) fail('staleEvaluation', 'evaluationTime');
}
