import { isValidatedAuthorization, requireCurrent, type ValidatedAuthorization } from '@securetoolkit/authorization';
import { brand, requireEqual, type Sealed } from '@securetoolkit/foundation';
import type { AuthorizationId, EpochSeconds } from '@securetoolkit/identifiers';
import type { ArtifactBinding } from './artifact.js';
import { artifactOf, type ConfirmedIssuanceEligibility } from './eligibility.js';
import { checkConfirmation, type ConfirmationExpectations, type ConfirmedParts } from './expectations.js';

export const confirmedAuthorizationVersions = Object.freeze([1] as const);

/** All that a host's atomic consumption must tell apart, the confirmation included. It is handed out only by validation. */
export interface ConfirmedConsumptionBinding extends ConfirmedParts, Sealed<'ConfirmedConsumptionBinding'> {
  readonly version: 1;
}

/** Evidence that one exact call was confirmed and passed every issuance check. Its binding is hidden until it is validated. */
export interface ConfirmedAuthorization extends Sealed<'ConfirmedAuthorization'> {
  readonly version: 1;
  readonly id: AuthorizationId;
  readonly issuedAt: EpochSeconds;
  readonly expiresAt: EpochSeconds;
}

/**
 * A confirmed authorization that matched the host's expectations at `validatedAt`. A replay validates too: the call
 * may run only once the host has consumed `binding` atomically.
 */
export interface ValidatedConfirmedAuthorization extends Sealed<'ValidatedConfirmedAuthorization'> {
  readonly binding: ConfirmedConsumptionBinding;
  readonly validatedAt: EpochSeconds;
}

/** What a host may consume. Either way, the call and its identities are in `binding.issuance`. */
export type Consumable = ValidatedAuthorization | ValidatedConfirmedAuthorization;

const consumptionBinding = brand<ConfirmedConsumptionBinding>();
const authorization = brand<ConfirmedAuthorization, ConfirmedConsumptionBinding>();
const validated = brand<ValidatedConfirmedAuthorization>();

export const isConfirmedConsumptionBinding = consumptionBinding.is;
export const isConfirmedAuthorization = authorization.is;
export const isValidatedConfirmedAuthorization = validated.is;

export function isConsumable(value: unknown): value is Consumable {
  return isValidatedAuthorization(value) || validated.is(value);
}

/** Takes nothing on trust from `eligibility`: every confirmation check and every issuance check runs again. */
export function issueConfirmedAuthorization(
  eligibility: ConfirmedIssuanceEligibility,
  expectations: ConfirmationExpectations,
  time: EpochSeconds,
): ConfirmedAuthorization {
  const artifact = artifactOf(eligibility, 'eligibility');
  const binding = constructBinding(artifact, expectations, time);
  const { id, issuedAt, expiresAt } = binding.issuance;
  return authorization.seal({ version: binding.version, id, issuedAt, expiresAt }, binding);
}

/** Rebuilds the consumption binding from the expectations, and compares it whole with what was issued. Consumes nothing. */
export function validateConfirmedAuthorization(
  value: ConfirmedAuthorization,
  expectations: ConfirmationExpectations,
  time: EpochSeconds,
): ValidatedConfirmedAuthorization {
  const issued = authorization.reveal(value, 'authorization');
  const binding = constructBinding(issued.artifact, expectations, time);
  requireEqual(issued, binding, 'consumption');
  return validated.seal({ binding, validatedAt: time });
}

function constructBinding(
  artifact: ArtifactBinding,
  expectations: ConfirmationExpectations,
  time: EpochSeconds,
): ConfirmedConsumptionBinding {
  const parts = checkConfirmation(artifact, expectations, time);
  requireCurrent(parts.issuance, time);
  return consumptionBinding.seal({ version: 1, ...parts });
}
