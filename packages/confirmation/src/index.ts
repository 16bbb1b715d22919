export {
  artifactVersions,
  attestConfirmation,
  isArtifactBinding,
  isConfirmationArtifact,
  maxConfirmationSeconds,
  type ArtifactBinding,
  type ConfirmationArtifact,
  type ConfirmationEvidence,
  type ResponseClaim,
} from './artifact.js';
export {
  isConfirmationAuthority,
  validateConfirmationAuthority,
  type ConfirmationAuthority,
  type ConfirmationAuthorityClaim,
} from './authority.js';
export {
  confirmationResponses,
  confirmationVersions,
  isChallengeBinding,
  isConfirmationChallenge,
  maxChallengeSeconds,
  validateChallenge,
  type ChallengeBinding,
  type ChallengeClaim,
  type ConfirmationChallenge,
  type ConfirmationResponse,
} from './challenge.js';
export {
  confirmedAuthorizationVersions,
  isConfirmedAuthorization,
  isConfirmedConsumptionBinding,
  isConsumable,
  issueConfirmedAuthorization,
  isValidatedConfirmedAuthorization,
  validateConfirmedAuthorization,
  type ConfirmedAuthorization,
  type ConfirmedConsumptionBinding,
  type Consumable,
  type ValidatedConfirmedAuthorization,
} from './confirmed-authorization.js';
export {
  isConfirmedIssuanceEligibility,
  validateConfirmation,
  type ConfirmedIssuanceEligibility,
} from './eligibility.js';
export type { ConfirmationExpectations, ConfirmedParts } from './expectations.js';
export { presentationOf, type PresentationFacts, type PresentedOrigin } from './presentation.js';
export {
  atConfirmation,
  isProspectiveAuthorization,
  validateProspectiveAuthorization,
  type ProspectiveAuthorization,
  type ProspectiveAuthorizationClaim,
  type ProspectiveTiming,
} from './prospective-authorization.js';
export {
  deriveConfirmationRequirement,
  isConfirmationRequirement,
  type ConfirmationRequirement,
} from './requirement.js';
