import {
  validateSecurityContext,
  validateUserIntent,
  type SecurityContextClaim,
  type UserIntentClaim,
} from '@securetoolkit/intent';
import { ada, validity, type Host } from '../../attestations/test/host.js';
import { sendEmail } from '../../attestations/test/mail.js';

/** A context claim with the evidence that matches it. */
export function attestedContext(host: Host, overrides: Partial<SecurityContextClaim> = {}) {
  const claim: SecurityContextClaim = {
    version: 1,
    id: 'context-1',
    ...ada,
    assurance: 'singleFactor',
    methods: ['password'],
    validity,
    attestationId: 'authentication',
    ...overrides,
  };
  const { subject, tenant, session, attestationId, ...fact } = claim;
  const scope = { subject, tenant, session };
  const evidence = {
    attestation: host.attest(attestationId, { kind: 'securityContext', ...fact }, scope),
    delegationAttestation:
      fact.delegationId === undefined
        ? undefined
        : host.attest('delegation', { kind: 'delegation', id: fact.delegationId }, scope),
    evaluationTime: claim.validity.notBefore,
  };
  return { claim, evidence };
}

/** An intent claim with the evidence that matches it. */
export function attestedIntent(host: Host, overrides: Partial<UserIntentClaim> = {}) {
  const claim: UserIntentClaim = {
    version: 1,
    id: 'intent-1',
    ...ada,
    target: { kind: 'boundedTool', tool: sendEmail },
    capabilities: ['read', 'send'],
    resources: ['outbox'],
    validity,
    renewalGeneration: 1,
    attestationId: 'capture',
    ...overrides,
  };
  const { version, id, target, capabilities, resources, renewalGeneration, subject, tenant, session } = claim;
  const fact = { version, id, target, capabilities, resources, validity: claim.validity, renewalGeneration };
  const attestation = host.attest(claim.attestationId, { kind: 'userIntent', ...fact }, { subject, tenant, session });
  return { claim, evidence: { attestation, evaluationTime: claim.validity.notBefore } };
}

export function buildContext(host: Host, overrides: Partial<SecurityContextClaim> = {}) {
  const { claim, evidence } = attestedContext(host, overrides);
  return validateSecurityContext(claim, evidence);
}

export function buildIntent(host: Host, overrides: Partial<UserIntentClaim> = {}) {
  const { claim, evidence } = attestedIntent(host, overrides);
  return validateUserIntent(claim, evidence);
}
