import { claimReader, fail, type FailureField } from '@securetoolkit/foundation';

/** Whole seconds since 1970, as the host supplied them. Nothing proves that they are the true time. */
export type EpochSeconds = number;

/** 2100-01-01 UTC. */
export const maxEpochSeconds = 4_102_444_800;

/** `notBefore` is inclusive and `expiresAt` exclusive. */
export interface ValidityWindow {
  readonly issuedAt: EpochSeconds;
  readonly notBefore: EpochSeconds;
  readonly expiresAt: EpochSeconds;
}

export function readTime(value: unknown, field: FailureField): EpochSeconds {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < 0) {
    fail(value === undefined ? 'missing' : 'invalidTime', field);
  }
  return value > maxEpochSeconds ? fail('limitExceeded', field, maxEpochSeconds) : value;
}

const readWindowClaim = claimReader<ValidityWindow>('validity', ['issuedAt', 'notBefore', 'expiresAt']);

/** Copies a window in which `issuedAt <= notBefore < expiresAt`. */
export function readValidityWindow(claim: unknown): ValidityWindow {
  const { issuedAt, notBefore, expiresAt } = readWindowClaim(claim);
  const window = {
    issuedAt: readTime(issuedAt, 'validity'),
    notBefore: readTime(notBefore, 'validity'),
    expiresAt: readTime(expiresAt, 'validity'),
  };
  if (window.issuedAt > window.notBefore || window.notBefore >= window.expiresAt) fail('invalidTimeOrder', 'validity');
  return Object.freeze(window);
}

/** Refuses a time outside `from` (inclusive) to `until` (exclusive). */
export function requireWithin(time: EpochSeconds, from: EpochSeconds, until: EpochSeconds, field: FailureField): void {
  if (time < from) fail('notYetValid', field);
  if (time >= until) fail('expired', field);
}

/** Refuses a time at which the window has not opened, or has closed. */
export function requireFresh(window: ValidityWindow, time: EpochSeconds, field: FailureField): void {
  requireWithin(time, window.notBefore, window.expiresAt, field);
}
