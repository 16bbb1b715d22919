import type { HostCapabilityBoundary } from '@securetoolkit/attestations';
import {
  checkIssuance,
  maxAuthorizationSeconds,
  type IssuanceClaim,
  type IssuanceTerms,
} from '@securetoolkit/authorization';
import { isEvaluationInput } from '@securetoolkit/evaluation-input';
import { brand, claimReader, fail, readPositive, readSealed, type Sealed } from '@securetoolkit/foundation';
import { readTime, type EpochSeconds } from '@securetoolkit/identifiers';
import { deriveConfirmationRequirement } from './requirement.js';

/** Stands for the moment of the answer, which a host cannot know when it asks. */
export const atConfirmation = 'atConfirmation';

/** The authorization will last for `lifetime` seconds from its issuance, but never past `latestExpiry`. */
export interface ProspectiveTiming {
  readonly issuedAt: EpochSeconds | typeof atConfirmation;
  readonly lifetime: number;
  readonly latestExpiry: EpochSeconds;
}

export interface ProspectiveAuthorizationClaim
  extends Omit<IssuanceClaim, 'issuedAt' | 'expiresAt'>, ProspectiveTiming {}

/** All that is needed to issue exactly one authorization once the answer is in. It authorizes nothing. */
export interface ProspectiveAuthorization
  extends Omit<IssuanceTerms, 'issuedAt' | 'expiresAt'>, ProspectiveTiming, Sealed<'ProspectiveAuthorization'> {}

const prospective = brand<ProspectiveAuthorization>();
const readClaim = claimReader<ProspectiveAuthorizationClaim>('prospectiveAuthorization', [
  'version',
  'id',
  'registry',
  'snapshot',
  'input',
  'decision',
  'scope',
  'renewalGeneration',
  'issuedAt',
  'lifetime',
  'latestExpiry',
  'maxLifetime',
  'maxEvaluationAge',
  'replayId',
  'consumptionId',
  'consumption',
]);

export const isProspectiveAuthorization = prospective.is;

/** Runs the issuance checks for the earliest possible answer, so that nobody is asked about what could never be issued. */
export function validateProspectiveAuthorization(
  boundary: HostCapabilityBoundary,
  claim: ProspectiveAuthorizationClaim,
): ProspectiveAuthorization {
  const { issuedAt, lifetime, latestExpiry, ...terms } = readClaim(claim);
  const timing: ProspectiveTiming = {
    issuedAt: issuedAt === atConfirmation ? issuedAt : readTime(issuedAt, 'issuedAt'),
    lifetime: readPositive(lifetime, 'lifetime', maxAuthorizationSeconds),
    latestExpiry: readTime(latestExpiry, 'expiresAt'),
  };
  const { evaluationTime, evidenceExpiresAt } = readSealed(terms.input, isEvaluationInput, 'evaluationInput');

  const earliest = checkIssuance(boundary, { ...terms, ...intervalOf(timing, evaluationTime) } as IssuanceClaim);
  deriveConfirmationRequirement(earliest.decision);
  if (timing.lifetime > earliest.maxLifetime) fail('lifetimeExceeded', 'authorization');
  if (timing.latestExpiry > evidenceExpiresAt) fail('outlivesEvidence', 'authorization');
  return prospective.seal({ ...untimedTermsOf(earliest), ...timing });
}

/** The interval of the one authorization that an answer at `confirmedAt` determines. */
export function intervalOf(
  timing: ProspectiveTiming,
  confirmedAt: EpochSeconds,
): Pick<IssuanceClaim, 'issuedAt' | 'expiresAt'> {
  const issuedAt = timing.issuedAt === atConfirmation ? confirmedAt : timing.issuedAt;
  return { issuedAt, expiresAt: Math.min(issuedAt + timing.lifetime, timing.latestExpiry) };
}

/** The issuance claim of that authorization. */
export function issuanceClaimOf(value: ProspectiveAuthorization, confirmedAt: EpochSeconds): IssuanceClaim {
  return { ...untimedTermsOf(value), ...intervalOf(value, confirmedAt) };
}

type UntimedTerms = Omit<IssuanceTerms, 'issuedAt' | 'expiresAt'>;

function untimedTermsOf(terms: UntimedTerms): UntimedTerms {
  return {
    version: terms.version,
    id: terms.id,
    registry: terms.registry,
    snapshot: terms.snapshot,
    input: terms.input,
    decision: terms.decision,
    scope: terms.scope,
    renewalGeneration: terms.renewalGeneration,
    maxLifetime: terms.maxLifetime,
    maxEvaluationAge: terms.maxEvaluationAge,
    replayId: terms.replayId,
    consumptionId: terms.consumptionId,
    consumption: terms.consumption,
  };
}
