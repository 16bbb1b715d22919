import { authenticationMethods } from '@securetoolkit/attestations';
import { expect, test } from 'vitest';
import { createHost, now, validity } from '../../attestations/test/host.js';
import { failureOf } from '../../foundation/test/failures.js';
import { attestedContext, buildContext } from '../test/attested.js';
import { validateSecurityContext } from './index.js';

const host = createHost();
const { claim, evidence } = attestedContext(host, { delegationId: 'assistant' });
const delegation = (id, overrides) => host.attest('delegation', { kind: 'delegation', id }, overrides);

test('methods are ordered, and imply no assurance', () => {
  const context = buildContext(host, { assurance: 'unknown', methods: ['securityKey', 'biometric'] });
  expect([context.assurance, context.methods]).toEqual(['unknown', ['biometric', 'securityKey']]);
});

test.each([
  [{}, 'accepted'],
  [{ version: 2 }, 'unsupportedVersion: version'],
  [{ id: 'context-2' }, 'mismatch: fact'],
  [{ assurance: 'hardwareBound' }, 'mismatch: fact'],
  [{ methods: ['passkey'] }, 'mismatch: fact'],
  [{ delegationId: undefined }, 'mismatch: fact'],
  [{ validity: { ...validity, expiresAt: now + 1 } }, 'mismatch: fact'],
  [{ subject: 'eve' }, 'mismatch: subject'],
  [{ tenant: 'other' }, 'mismatch: tenant'],
  [{ session: 'chat-2' }, 'mismatch: session'],
  [{ attestationId: 'other' }, 'mismatch: attestation'],
  [{ methods: ['password', 'password'] }, 'duplicate: methods'],
  [{ methods: authenticationMethods.slice(0, 9) }, 'limitExceeded: methods (limit 8)'],
])('a claim changed to %j after it was attested: %s', (change, failure) => {
  expect(failureOf(() => validateSecurityContext({ ...claim, ...change }, evidence))).toBe(failure);
});

test.each([
  ['missing: attestation', { attestation: undefined }],
  ['notSealed: attestation', { attestation: { ...evidence.attestation } }],
  ['expired: context', { evaluationTime: validity.expiresAt }],
  ['missing: delegation', { delegationAttestation: undefined }],
  ['wrongRole: attestation', { delegationAttestation: evidence.attestation }],
  ['mismatch: fact', { delegationAttestation: delegation('other') }],
  ['mismatch: subject', { delegationAttestation: delegation('assistant', { subject: 'eve' }) }],
  [
    'expired: attestation',
    {
      delegationAttestation: delegation('assistant', { validity: { ...validity, expiresAt: now } }),
      evaluationTime: now,
    },
  ],
])('faulty evidence gives %s', (failure, change) => {
  expect(failureOf(() => validateSecurityContext(claim, { ...evidence, ...change }))).toBe(failure);
});

test('a delegation that the claim does not name is refused', () => {
  const plain = attestedContext(host);
  const stray = { ...plain.evidence, delegationAttestation: delegation('assistant') };
  expect(failureOf(() => validateSecurityContext(plain.claim, stray))).toBe('unexpectedAttestation: delegation');
});
