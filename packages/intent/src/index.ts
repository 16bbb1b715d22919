export { intentVersions, maxAuthenticationMethods, securityContextVersions } from '@securetoolkit/attestations';
export {
  maxCapabilities as maxIntendedCapabilities,
  maxResources as maxIntendedResources,
} from '@securetoolkit/requests';
export {
  isSecurityContext,
  validateSecurityContext,
  type SecurityContext,
  type SecurityContextClaim,
  type SecurityContextEvidence,
} from './security-context.js';
export {
  isUserIntentEnvelope,
  maxDisplayTextBytes,
  validateUserIntent,
  type UserIntentClaim,
  type UserIntentEnvelope,
  type UserIntentEvidence,
} from './user-intent.js';
