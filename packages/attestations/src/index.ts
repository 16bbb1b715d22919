export {
  isAttestedUnder,
  isHostAttestation,
  maxAttestations,
  requireAttested,
  validateHostAttestation,
  type HostAttestationClaim,
  type ValidatedHostAttestation,
} from './attestation.js';
export {
  authorityProfiles,
  authorityRoles,
  isHostAuthority,
  validateHostAuthority,
  type AuthorityProfile,
  type AuthorityRole,
  type HostAuthority,
  type HostAuthorityClaim,
  type Issuer,
} from './authority.js';
export { createHostCapabilityBoundary, isHostCapabilityBoundary, type HostCapabilityBoundary } from './boundary.js';
export {
  isEntitlementCeiling,
  maxCeilingCapabilities,
  maxCeilingResources,
  validateEntitlementCeiling,
  type EntitlementCeiling,
  type EntitlementCeilingClaim,
} from './ceiling.js';
export { roleOfFact, type AttestedFact, type AttestedFactClaim } from './fact.js';
export { maxInfluenceRecords, type CollectionFact, type CollectionFactClaim } from './facts/collection.js';
export {
  assurances,
  authenticationMethods,
  maxAuthenticationMethods,
  readContextFact,
  securityContextVersions,
  type Assurance,
  type AuthenticationMethod,
  type ContextFact,
  type ContextFactClaim,
} from './facts/context.js';
export type { DelegationFact, DelegationFactClaim } from './facts/delegation.js';
export {
  intentTargetKinds,
  intentVersions,
  readIntentFact,
  type IntentFact,
  type IntentFactClaim,
  type IntentTarget,
} from './facts/intent.js';
export {
  maxTransformations,
  provenanceSources,
  readProvenanceFact,
  transformations,
  type ProvenanceFact,
  type ProvenanceFactClaim,
  type ProvenanceSource,
  type Transformation,
} from './facts/provenance.js';
export {
  isSecurityScope,
  readScoped,
  requireSameScope,
  sessionIndependent,
  validateSecurityScope,
  type Scoped,
  type SecurityScope,
  type SecurityScopeClaim,
  type SecuritySessionBinding,
} from './security-scope.js';
