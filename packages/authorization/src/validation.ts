import type { HostCapabilityBoundary } from '@securetoolkit/attestations';
import { brand, claimReader, requireEqual, type Sealed } from '@securetoolkit/foundation';
import type { EpochSeconds } from '@securetoolkit/identifiers';
import { bindingOf, type Authorization, type ConsumptionBinding } from './authorization.js';
import { checkIssuance, requireCurrent, type IssuanceFacts } from './issuance-facts.js';
import type { IssuanceClaim } from './terms.js';

/** What the host kept for itself. */
export interface AuthorizationExpectations {
  readonly boundary: HostCapabilityBoundary;
  readonly issuance: IssuanceClaim;
}

/**
 * An authorization that matched the host's expectations at `validatedAt`. A replay validates too: the call may run
 * only once the host has consumed `binding` atomically.
 */
export interface ValidatedAuthorization extends Sealed<'ValidatedAuthorization'> {
  readonly binding: ConsumptionBinding;
  readonly validatedAt: EpochSeconds;
}

const validated = brand<ValidatedAuthorization>();
const readExpectations = claimReader<AuthorizationExpectations>('expectations', ['boundary', 'issuance']);

export const isValidatedAuthorization = validated.is;

/** Repeats every issuance check on the expectations, and compares the result with what was issued. Consumes nothing. */
export function validateAuthorization(
  authorization: Authorization,
  expectations: AuthorizationExpectations,
  time: EpochSeconds,
): ValidatedAuthorization {
  const binding = bindingOf(authorization, 'authorization');
  const { boundary, issuance } = readExpectations(expectations) as AuthorizationExpectations;

  requireSameIssuance(binding.issuance, checkIssuance(boundary, issuance));
  requireCurrent(binding.issuance, time);
  return validated.seal({ binding, validatedAt: time });
}

// Field by field, so that a failure names what differs.
function requireSameIssuance(issued: IssuanceFacts, expected: IssuanceFacts): void {
  requireEqual(issued.version, expected.version, 'version');
  requireEqual(issued.id, expected.id, 'authorizationId');
  requireEqual(issued.registry, expected.registry, 'registry');
  requireEqual(issued.snapshot, expected.snapshot, 'policy');
  requireEqual(issued.input, expected.input, 'evaluationInput');
  requireEqual(issued.decision, expected.decision, 'decision');
  requireEqual(issued.scope, expected.scope, 'effectiveScope');
  requireEqual(issued.renewalGeneration, expected.renewalGeneration, 'renewalGeneration');
  requireEqual(issued.issuedAt, expected.issuedAt, 'issuedAt');
  requireEqual(issued.expiresAt, expected.expiresAt, 'expiresAt');
  requireEqual(issued.maxLifetime, expected.maxLifetime, 'maxLifetime');
  requireEqual(issued.maxEvaluationAge, expected.maxEvaluationAge, 'maxEvaluationAge');
  requireEqual(issued.replayId, expected.replayId, 'replayId');
  requireEqual(issued.consumptionId, expected.consumptionId, 'consumptionId');
  requireEqual(issued.consumption, expected.consumption, 'consumption');
}
