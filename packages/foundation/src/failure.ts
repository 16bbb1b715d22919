import { authorizationFields, authorizationReasons } from './vocabulary/authorization.js';
import { claimFields, claimReasons } from './vocabulary/claims.js';
import { evaluationFields, evaluationReasons } from './vocabulary/evaluation.js';
import { policyFields, policyReasons } from './vocabulary/policy.js';
import { requestFields, requestReasons } from './vocabulary/requests.js';

/** Every reason for which a validator refuses. */
export const failureReasons = Object.freeze([
  ...claimReasons,
  ...requestReasons,
  ...evaluationReasons,
  ...policyReasons,
  ...authorizationReasons,
] as const);

/** Every part of a claim that a failure can point to. */
export const failureFields = Object.freeze([
  ...claimFields,
  ...requestFields,
  ...evaluationFields,
  ...policyFields,
  ...authorizationFields,
] as const);

export type FailureReason = (typeof failureReasons)[number];
export type FailureField = (typeof failureFields)[number];

/** A validator's refusal. It is made of closed words and a public limit, so it is safe to log. It is not a denial. */
export class ProtocolFailure extends Error {
  override readonly name = 'ProtocolFailure';
  readonly reason: FailureReason;
  readonly field: FailureField | undefined;
  readonly limit: number | undefined;

  constructor(reason: FailureReason, field?: FailureField, limit?: number) {
    super(reason + (field === undefined ? '' : `: ${field}`) + (limit === undefined ? '' : ` (limit ${limit})`));
    this.reason = reason;
    this.field = field;
    this.limit = limit;
  }
}

export function fail(reason: FailureReason, field?: FailureField, limit?: number): never {
  throw new ProtocolFailure(reason, field, limit);
}

/** Fails for `reason`, or for being missing if that is all that is wrong with the value. */
export function refuse(value: unknown, field: FailureField, reason: FailureReason): never {
  return fail(value === undefined ? 'missing' : reason, field);
}
