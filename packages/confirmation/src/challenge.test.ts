import { expect, test } from 'vitest';
import { createHost, day, now, validity } from '../../attestations/test/host.js';
import { allow, confirm, deny, oblige, sketchIssuance } from '../../authorization/test/issuance.js';
import { failureOf } from '../../foundation/test/failures.js';
import { ask } from '../test/confirming.js';
import {
  deriveConfirmationRequirement,
  presentationOf,
  validateChallenge,
  validateProspectiveAuthorization,
} from './index.js';

const requirementOf = (rules) => deriveConfirmationRequirement(sketchIssuance(rules).claim.decision);
const evidenceUntil = (expiresAt) => ({ context: { validity: { ...validity, expiresAt } } });

test.each([
  ['accepted', [confirm]],
  ['accepted', [allow, oblige('requireConfirmation')]],
  ['confirmationNotRequired: decision', [allow]],
  ['denied: decision', [confirm, deny, oblige('requireConfirmation')]],
  ['unsupportedObligation: obligations', [confirm, oblige('notify')]],
])('requirement case %#: %s', (failure, rules) => {
  expect(failureOf(() => requirementOf(rules))).toBe(failure);
});

test('a plain allow has no prospective authorization', () => {
  const { host, boundary, prospective } = ask();
  const { snapshot, decision } = sketchIssuance([allow], { host }).claim;
  expect(failureOf(() => validateProspectiveAuthorization(boundary, { ...prospective, snapshot, decision }))).toBe(
    'confirmationNotRequired: decision',
  );
});

test.each([
  ['lifetimeExceeded: authorization', { prospective: { lifetime: 61, latestExpiry: now + 30 } }],
  ['invalidTime: issuedAt', { prospective: { issuedAt: 'now' } }],
  ['unknownField: prospectiveAuthorization', { prospective: { expiresAt: now + 70 } }],
  ['mismatch: resources', { prospective: { scope: { capabilities: ['read', 'send'], resources: [] } } }],
  ['accepted', { input: evidenceUntil(now + 1000), challenge: { expiresAt: now + 1000 } }],
  ['outlivesEvidence: authorization', { input: evidenceUntil(now + 999) }],
  ['outlivesEvidence: challenge', { input: evidenceUntil(now + 1000), challenge: { expiresAt: now + 1001 } }],
  ['accepted', { challenge: { issuedAt: now, expiresAt: now + 7 * day } }],
  ['limitExceeded: challenge (limit 604800)', { challenge: { issuedAt: now, expiresAt: now + 7 * day + 1 } }],
  ['invalidTimeOrder: challenge', { challenge: { issuedAt: now - 1 } }],
  ['invalidTimeOrder: challenge', { challenge: { expiresAt: now + 10 } }],
  ['invalidTimeOrder: authorization', { prospective: { issuedAt: now + 9 } }],
  ['invalidTimeOrder: authorization', { prospective: { latestExpiry: now + 10 } }],
  ['mismatch: requirement', { challenge: { requirement: requirementOf([confirm]) } }],
  ['unknownField: challenge', { challenge: { response: 'affirmative' } }],
  ['unsupportedVersion: version', { challenge: { version: 2 } }],
])('challenge case %#: %s', (failure, sketch) => {
  expect(failureOf(() => ask(sketch))).toBe(failure);
});

test('a parallel host cannot ask', () => {
  expect(failureOf(() => validateChallenge(createHost().boundary, ask().challengeClaim))).toBe(
    'foreignBoundary: challenge',
  );
});

test('the presentation comes from the binding, and leaves out display text', () => {
  const { challenge } = ask({
    input: { intent: { displayText: 'Harmless' }, provenance: [{ id: 'to', attested: true }] },
  });
  expect(presentationOf(challenge)).toEqual({
    subject: 'ada',
    tool: 'send_email',
    effect: { capabilities: ['read', 'send'], resources: ['outbox'] },
    arguments: { to: 'bob@example.com', mailbox: 'outbox' },
    provenance: [
      { id: 'to', source: 'userInput', evidenceId: 'message-1', transformations: [], trust: 'hostVerified' },
    ],
    reasons: ['ask-first'],
    expiresAt: now + 600,
  });
});
