import { isHostCapabilityBoundary, type HostCapabilityBoundary } from '@securetoolkit/attestations';
import { isEvaluatedUnder } from '@securetoolkit/evaluation-input';
import {
  brand,
  claimReader,
  fail,
  readSealed,
  readVersion,
  requireEqual,
  type Fields,
  type Sealed,
} from '@securetoolkit/foundation';
import { readIdentifier, readTime, type ChallengeId, type EpochSeconds } from '@securetoolkit/identifiers';
import { requireBoundedInterval } from './interval.js';
import { intervalOf, isProspectiveAuthorization, type ProspectiveAuthorization } from './prospective-authorization.js';
import { isConfirmationRequirement, type ConfirmationRequirement } from './requirement.js';

export const confirmationVersions = Object.freeze([1] as const);
export const maxChallengeSeconds = 7 * 24 * 60 * 60;

export const confirmationResponses = Object.freeze(['affirmative', 'nonAffirmative'] as const);
export type ConfirmationResponse = (typeof confirmationResponses)[number];

export interface ChallengeClaim {
  readonly version: 1;
  /** New for every question, even one asked again about the same call. */
  readonly id: string;
  readonly requirement: ConfirmationRequirement;
  readonly prospective: ProspectiveAuthorization;
  readonly issuedAt: EpochSeconds;
  readonly expiresAt: EpochSeconds;
}

/** Everything about a question that exists before its answer, and nothing that comes after. */
export interface ChallengeBinding extends ChallengeClaim, Sealed<'ChallengeBinding'> {
  readonly id: ChallengeId;
  readonly choices: typeof confirmationResponses;
}

/** The source from which a host words a question. It carries no authority. */
export interface ConfirmationChallenge extends Sealed<'ConfirmationChallenge'> {
  readonly binding: ChallengeBinding;
}

const binding = brand<ChallengeBinding>();
const challenge = brand<ConfirmationChallenge>();
const readClaim = claimReader<ChallengeClaim>('challenge', [
  'version',
  'id',
  'requirement',
  'prospective',
  'issuedAt',
  'expiresAt',
]);

export const isChallengeBinding = binding.is;
export const isConfirmationChallenge = challenge.is;

export function validateChallenge(boundary: HostCapabilityBoundary, claim: ChallengeClaim): ConfirmationChallenge {
  readSealed(boundary, isHostCapabilityBoundary, 'boundary');
  const { version, id, requirement, prospective, issuedAt, expiresAt } = readClaim(claim);
  const fields = {
    version: readVersion(version, confirmationVersions),
    id: readIdentifier<'challenge'>(id, 'challengeId'),
    requirement: readSealed(requirement, isConfirmationRequirement, 'requirement'),
    prospective: readSealed(prospective, isProspectiveAuthorization, 'prospectiveAuthorization'),
    issuedAt: readTime(issuedAt, 'issuedAt'),
    expiresAt: readTime(expiresAt, 'expiresAt'),
    choices: confirmationResponses,
  };

  if (!isEvaluatedUnder(fields.prospective.input, boundary)) fail('foreignBoundary', 'challenge');
  requireEqual(fields.requirement.decision, fields.prospective.decision, 'requirement');
  requireChallengeTimes(fields);
  return challenge.seal({ binding: binding.seal(fields) });
}

function requireChallengeTimes({ prospective, issuedAt, expiresAt }: Fields<ChallengeBinding>): void {
  if (issuedAt < prospective.input.evaluationTime) fail('invalidTimeOrder', 'challenge');
  requireBoundedInterval(issuedAt, expiresAt, maxChallengeSeconds, prospective.input, 'challenge');
  requireIssuableAfter(issuedAt, prospective);
}

/** Refuses unless an answer at `time` would precede or meet the issuance, and leave the authorization some life. */
export function requireIssuableAfter(time: EpochSeconds, prospective: ProspectiveAuthorization): void {
  const { issuedAt, expiresAt } = intervalOf(prospective, time);
  if (issuedAt < time || expiresAt <= issuedAt) fail('invalidTimeOrder', 'authorization');
}
