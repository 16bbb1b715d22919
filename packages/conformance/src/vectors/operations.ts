import { protocol } from './protocol.js';

export type Arguments = Readonly<Record<string, unknown>>;

/** What a vector may call, with the names that it gives to the parameters. */
export const operations: Readonly<Record<string, readonly string[]>> = {
  equals: ['left', 'right'],

  validateToolDefinition: ['claim'],
  validateRegistrySnapshot: ['claim'],
  referenceTool: ['registry', 'name'],
  validateCanonicalRequest: ['claim'],
  bindResolvedPaths: ['request', 'entries'],
  resolvedPath: ['request', 'written'],
  argumentsOf: ['request'],
  copyArguments: ['request'],
  canonicalText: ['request'],
  canonicalize: ['value'],
  explainArguments: ['definition', 'claim'],

  createHostCapabilityBoundary: [],
  validateEntitlementCeiling: ['claim'],
  validateSecurityScope: ['claim'],
  validateHostAuthority: ['boundary', 'claim'],
  validateHostAttestation: ['authority', 'claim', 'time'],
  readIntentFact: ['claim'],
  isAttestedUnder: ['attestation', 'boundary'],
  requireAttested: ['attestation', 'fact', 'scope', 'time'],
  validateSecurityContext: ['claim', 'evidence'],
  validateUserIntent: ['claim', 'evidence'],
  validateProvenanceRecord: ['claim', 'evidence'],
  validateProvenanceSet: ['claim'],
  validateInfluenceGraph: ['claim', 'evidence'],
  validateInfluenceSet: ['claim'],
  validateEvaluationInput: ['boundary', 'claim'],
  isEvaluatedUnder: ['input', 'boundary'],
  issuersOf: ['input'],
  isInfluenced: ['input'],
  isTrustedInfluence: ['input', 'record'],

  validatePolicySnapshot: ['claim'],
  evaluatePolicy: ['snapshot', 'input'],
  explainPolicy: ['snapshot', 'input'],

  requireIssuable: ['decision'],
  needsConfirmation: ['decision'],
  checkIssuance: ['boundary', 'claim'],
  requireCurrent: ['issuance', 'time'],
  issueAuthorization: ['boundary', 'claim'],
  validateAuthorization: ['authorization', 'expectations', 'time'],

  deriveConfirmationRequirement: ['decision'],
  validateProspectiveAuthorization: ['boundary', 'claim'],
  validateChallenge: ['boundary', 'claim'],
  presentationOf: ['challenge'],
  validateConfirmationAuthority: ['boundary', 'claim'],
  attestConfirmation: ['authority', 'challenge', 'claim'],
  validateConfirmation: ['artifact', 'expectations', 'time'],
  issueConfirmedAuthorization: ['eligibility', 'expectations', 'time'],
  validateConfirmedAuthorization: ['authorization', 'expectations', 'time'],
  isConsumable: ['value'],
};

export function perform(operation: string, args: Arguments): unknown {
  const parameters = operations[operation];
  if (!parameters) throw new Error(`There is no operation ${operation}.`);
  const stray = Object.keys(args).find((name) => !parameters.includes(name));
  if (stray !== undefined) throw new Error(`${operation} has no parameter ${stray}.`);
  return (protocol[operation] as (...values: unknown[]) => unknown)(...parameters.map((name) => args[name]));
}
