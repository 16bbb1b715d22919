import type { HostCapabilityBoundary } from '@securetoolkit/attestations';
import { checkIssuance, requireCurrent, type IssuanceFacts } from '@securetoolkit/authorization';
import { claimReader, readSealed, requireEqual } from '@securetoolkit/foundation';
import { readIdentifier, readTime, requireWithin, type EpochSeconds } from '@securetoolkit/identifiers';
import { isArtifactBinding, requireAttestedBy, type ArtifactBinding } from './artifact.js';
import { isConfirmationAuthority, type ConfirmationAuthority } from './authority.js';
import { isChallengeBinding, type ChallengeBinding } from './challenge.js';
import {
  issuanceClaimOf,
  validateProspectiveAuthorization,
  type ProspectiveAuthorizationClaim,
} from './prospective-authorization.js';
import { deriveConfirmationRequirement, type ConfirmationRequirement } from './requirement.js';

/** What the host kept for itself. Never fill it from the value that is being validated. */
export interface ConfirmationExpectations {
  readonly boundary: HostCapabilityBoundary;
  readonly authority: ConfirmationAuthority;
  readonly challengeId: string;
  readonly confirmationId: string;
  readonly challengeBinding: ChallengeBinding;
  readonly artifactBinding: ArtifactBinding;
  readonly prospective: ProspectiveAuthorizationClaim;
}

/** The parts of a consumption binding, each drawn from the expectations. */
export interface ConfirmedParts {
  readonly issuance: IssuanceFacts;
  readonly requirement: ConfirmationRequirement;
  readonly challenge: ChallengeBinding;
  readonly artifact: ArtifactBinding;
}

const readExpectations = claimReader<ConfirmationExpectations>('expectations', [
  'boundary',
  'authority',
  'challengeId',
  'confirmationId',
  'challengeBinding',
  'artifactBinding',
  'prospective',
]);

/** The checks that confirmation validation, confirmed issuance and final validation each run in full. */
export function checkConfirmation(
  actual: ArtifactBinding,
  expectations: ConfirmationExpectations,
  time: EpochSeconds,
): ConfirmedParts {
  const expected = { ...readExpectations(expectations) } as ConfirmationExpectations;
  const authority = readSealed(expected.authority, isConfirmationAuthority, 'confirmationAuthority');
  const challenge = readSealed(expected.challengeBinding, isChallengeBinding, 'challenge');
  const artifact = readSealed(expected.artifactBinding, isArtifactBinding, 'artifact');
  const prospective = validateProspectiveAuthorization(expected.boundary, expected.prospective);
  const requirement = deriveConfirmationRequirement(prospective.decision);

  requireEqual(actual.challenge.id, readIdentifier(expected.challengeId, 'challengeId'), 'challengeId');
  requireEqual(actual.id, readIdentifier(expected.confirmationId, 'confirmationId'), 'confirmationId');
  requireAttestedBy(actual, authority);
  requireEqual(actual.challenge.requirement, requirement, 'requirement');
  requireEqual(actual.challenge.prospective, prospective, 'prospectiveAuthorization');
  requireEqual(actual.challenge, challenge, 'challenge');
  requireEqual(actual, artifact, 'artifact');
  requireWithin(readTime(time, 'validationTime'), artifact.confirmedAt, artifact.expiresAt, 'confirmation');

  const issuance = checkIssuance(expected.boundary, issuanceClaimOf(prospective, artifact.confirmedAt));
  // A confirmation can be valid before a fixed issuance instant, but not once the authorization could no longer be used.
  requireCurrent(issuance, Math.max(time, issuance.issuedAt));
  return { issuance, requirement, challenge, artifact };
}
