import type { Surface } from './surface.js';

/** The only exports that make a sealed value. Adding one is a change to the trust boundary. */
export const validators: Readonly<Record<string, string>> = {
  'requests.validateToolDefinition': 'ToolDefinition',
  'requests.validateRegistrySnapshot': 'RegistrySnapshot',
  'requests.referenceTool': 'ToolDefinitionReference',
  'requests.validateCanonicalRequest': 'CanonicalRequest',
  'requests.bindResolvedPaths': 'CanonicalRequest',
  'attestations.createHostCapabilityBoundary': 'HostCapabilityBoundary',
  'attestations.validateEntitlementCeiling': 'EntitlementCeiling',
  'attestations.validateSecurityScope': 'SecurityScope',
  'attestations.validateHostAuthority': 'HostAuthority',
  'attestations.validateHostAttestation': 'ValidatedHostAttestation',
  'intent.validateSecurityContext': 'SecurityContext',
  'intent.validateUserIntent': 'UserIntentEnvelope',
  'provenance.validateProvenanceRecord': 'ValidatedProvenanceRecord',
  'provenance.validateProvenanceSet': 'ValidatedProvenanceSet',
  'provenance.validateInfluenceGraph': 'ValidatedInfluenceGraph',
  'provenance.validateInfluenceSet': 'ValidatedInfluenceSet',
  'evaluation-input.validateEvaluationInput': 'EvaluationInput',
  'policy.validatePolicySnapshot': 'PolicySnapshot',
  'policy.evaluatePolicy': 'PolicyDecision',
  'authorization.checkIssuance': 'IssuanceFacts',
  'authorization.issueAuthorization': 'Authorization',
  'authorization.validateAuthorization': 'ValidatedAuthorization',
  'confirmation.deriveConfirmationRequirement': 'ConfirmationRequirement',
  'confirmation.validateProspectiveAuthorization': 'ProspectiveAuthorization',
  'confirmation.validateChallenge': 'ConfirmationChallenge',
  'confirmation.validateConfirmationAuthority': 'ConfirmationAuthority',
  'confirmation.attestConfirmation': 'ConfirmationArtifact',
  'confirmation.validateConfirmation': 'ConfirmedIssuanceEligibility',
  'confirmation.issueConfirmedAuthorization': 'ConfirmedAuthorization',
  'confirmation.validateConfirmedAuthorization': 'ValidatedConfirmedAuthorization',
};

/** Exports whose types mention a sealed one, though they make no value of any type above. */
const exceptions: Readonly<Record<string, readonly string[]>> = {
  // It starts a type of the caller's own, which none of our guards accepts.
  'foundation.brand': ['Sealed'],
  // These exist only for the type checker, or use a type's keys alone.
  'foundation.Sealed': ['Sealed'],
  'attestations.roleOfFact': ['CanonicalRequest', 'ToolDefinitionReference'],
  // These hand back what their argument held.
  'attestations.readIntentFact': ['CanonicalRequest', 'ToolDefinitionReference'],
  'evaluation-input.issuersOf': ['EntitlementCeiling'],
};

/** Each way in which the reports differ from the two lists. */
export function breachesOf(surface: Surface): string[] {
  const listed = Object.entries({ ...validators, ...exceptions }).flatMap(([name, types]) =>
    [types].flat().map((type) => `${name} yields ${type}`),
  );
  const found = [...surface.flows()].flatMap(([name, { yields }]) =>
    [...yields].map((type) => `${name} yields ${type}`),
  );
  return [
    ...found.filter((each) => !listed.includes(each)),
    ...listed.filter((each) => !found.includes(each)).map((each) => `listed, but not so: ${each}`),
  ];
}
