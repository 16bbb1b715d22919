import type { HostCapabilityBoundary } from '@securetoolkit/attestations';
import { brand, fail, type Sealed } from '@securetoolkit/foundation';
import type { AuthorizationId, EpochSeconds } from '@securetoolkit/identifiers';
import { checkIssuance, type IssuanceFacts } from './issuance-facts.js';
import { needsConfirmation } from './obligations.js';
import type { IssuanceClaim } from './terms.js';

/** All that a host's atomic consumption must tell apart. It is handed out only by validation. */
export interface ConsumptionBinding extends Sealed<'ConsumptionBinding'> {
  readonly issuance: IssuanceFacts;
}

/**
 * Evidence that one exact call was allowed. It is not permission to run it. Its binding is hidden, so it can be
 * neither consumed before validation nor used to fill in the expectations.
 */
export interface Authorization extends Sealed<'Authorization'> {
  readonly version: 1;
  readonly id: AuthorizationId;
  readonly issuedAt: EpochSeconds;
  readonly expiresAt: EpochSeconds;
}

const binding = brand<ConsumptionBinding>();
const authorization = brand<Authorization, ConsumptionBinding>();

export const isConsumptionBinding = binding.is;
export const isAuthorization = authorization.is;

/** For this package alone: the export map keeps it in. */
export const bindingOf = authorization.reveal;

/** Refuses a decision that needs confirmation: `@securetoolkit/confirmation` issues those. */
export function issueAuthorization(boundary: HostCapabilityBoundary, claim: IssuanceClaim): Authorization {
  const issuance = checkIssuance(boundary, claim);
  if (needsConfirmation(issuance.decision)) fail('confirmationRequired', 'decision');
  const { version, id, issuedAt, expiresAt } = issuance;
  return authorization.seal({ version, id, issuedAt, expiresAt }, binding.seal({ issuance }));
}
