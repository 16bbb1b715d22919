import { validateRegistrySnapshot } from '@securetoolkit/requests';
import { expect, test } from 'vitest';
import { createHost, now, validity } from '../../attestations/test/host.js';
import { emailRequest, sendEmail } from '../../attestations/test/mail.js';
import { failureOf } from '../../foundation/test/failures.js';
import { allow, confirm, deny, oblige, sketchIssuance } from '../test/issuance.js';
import { checkIssuance, issueAuthorization } from './index.js';

const { host, boundary, claim } = sketchIssuance();
const otherCall = sketchIssuance([allow], { host, request: emailRequest({ to: 'eve', mailbox: 'outbox' }) }).claim;

test.each([
  ['denied: decision', 'denied: decision', []],
  ['denied: decision', 'denied: decision', [allow, deny]],
  ['confirmationRequired: decision', 'accepted', [confirm]],
  ['confirmationRequired: decision', 'accepted', [allow, oblige('requireConfirmation')]],
  ['unsupportedObligation: obligations', 'unsupportedObligation: obligations', [allow, oblige('notify')]],
])('policy case %#: issuance gives %s, and the shared checks %s', (issued, checked, rules) => {
  const sketch = sketchIssuance(rules);
  expect(failureOf(() => issueAuthorization(sketch.boundary, sketch.claim))).toBe(issued);
  expect(failureOf(() => checkIssuance(sketch.boundary, sketch.claim))).toBe(checked);
});

test.each([
  ['accepted', { scope: { capabilities: ['send', 'read'], resources: ['outbox'] } }],
  ['mismatch: capabilities', { scope: { ...claim.scope, capabilities: ['send'] } }],
  ['mismatch: capabilities', { scope: { ...claim.scope, capabilities: ['read', 'send', 'write'] } }],
  ['mismatch: resources', { scope: { ...claim.scope, resources: [] } }],
  ['mismatch: resources', { scope: { ...claim.scope, resources: ['inbox', 'outbox'] } }],
  ['mismatch: registry', { registry: validateRegistrySnapshot({ id: 'mail', tools: [sendEmail.definition] }) }],
  ['mismatch: policy', { snapshot: sketchIssuance([allow, deny]).claim.snapshot }],
  ['mismatch: evaluationInput', { input: otherCall.input }],
  ['notSealed: decision', { decision: { ...claim.decision } }],
  ['mismatch: renewalGeneration', { renewalGeneration: 2 }],
  ['unknownValue: consumption', { consumption: 'reusable' }],
  ['unknownField: authorization', { confirmed: true }],
  ['accepted', { issuedAt: now, expiresAt: now + 1 }],
  ['invalidTimeOrder: authorization', { issuedAt: now - 1, expiresAt: now + 1 }],
  ['invalidTimeOrder: authorization', { expiresAt: claim.issuedAt }],
  ['lifetimeExceeded: authorization', { maxLifetime: 59 }],
  ['accepted', { maxEvaluationAge: 10 }],
  ['staleEvaluation: evaluationTime', { maxEvaluationAge: 9 }],
  ['accepted', { maxLifetime: 86_400, maxEvaluationAge: 691_200 }],
  ['limitExceeded: maxLifetime (limit 86400)', { maxLifetime: 86_401 }],
  ['limitExceeded: maxEvaluationAge (limit 691200)', { maxEvaluationAge: 691_201 }],
])('issuance case %#: %s', (failure, change) => {
  expect(failureOf(() => issueAuthorization(boundary, { ...claim, ...change }))).toBe(failure);
});

test.each([
  [70, 'accepted'],
  [69, 'outlivesEvidence: authorization'],
])('with an intent that ends after %i seconds: %s', (seconds, failure) => {
  const sketch = sketchIssuance([allow], { intent: { validity: { ...validity, expiresAt: now + seconds } } });
  expect(failureOf(() => issueAuthorization(sketch.boundary, sketch.claim))).toBe(failure);
});

test('a parallel host cannot issue', () => {
  expect(failureOf(() => issueAuthorization(createHost().boundary, claim))).toBe('foreignBoundary: evaluationInput');
});

test('an authorization shows nothing that could be consumed', () => {
  expect({ ...issueAuthorization(boundary, claim) }).toEqual({
    version: 1,
    id: 'authorization-1',
    issuedAt: now + 10,
    expiresAt: now + 70,
  });
});
