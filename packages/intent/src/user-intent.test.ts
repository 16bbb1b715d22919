import { expect, test } from 'vitest';
import { createHost, validity } from '../../attestations/test/host.js';
import { emailRequest, listEmail, sendEmail } from '../../attestations/test/mail.js';
import { failureOf } from '../../foundation/test/failures.js';
import { attestedIntent, buildIntent } from '../test/attested.js';
import { validateUserIntent } from './index.js';

const host = createHost();
const exact = (request) => ({ kind: 'exactRequest', request });

test.each([
  ['accepted', { displayText: 'x'.repeat(160) }],
  ['limitExceeded: displayText (limit 160)', { displayText: 'x'.repeat(161) }],
  ['malformed: displayText', { displayText: 'two\nlines' }],
  ['malformed: displayText', { displayText: 'café' }],
  ['empty: capabilities', { capabilities: [] }],
  ['exceedsDefinition: capabilities', { capabilities: ['write'] }],
  ['exceedsDefinition: capabilities', { target: { kind: 'boundedTool', tool: listEmail } }],
  ['exceedsIntent: resources', { target: exact(emailRequest()), resources: [] }],
  ['accepted', { target: exact(emailRequest({})), resources: [] }],
  ['unknownValue: target', { target: { kind: 'anyTool' } }],
  ['unknownField: target', { target: { ...exact(emailRequest()), tool: sendEmail } }],
  ['malformed: renewalGeneration', { renewalGeneration: 0 }],
])('intent case %#: %s', (failure, overrides) => {
  expect(failureOf(() => buildIntent(host, overrides))).toBe(failure);
});

const { claim, evidence } = attestedIntent(host, { target: exact(emailRequest({ to: 'bob' })) });

test.each([
  ['accepted', { target: exact(emailRequest({ to: 'bob' })), capabilities: ['send', 'read'] }],
  ['mismatch: fact', { target: exact(emailRequest({ to: 'eve' })) }],
  ['mismatch: fact', { target: { kind: 'boundedTool', tool: sendEmail } }],
  ['mismatch: fact', { capabilities: ['send'] }],
  ['mismatch: fact', { resources: ['inbox', 'outbox'] }],
  ['mismatch: fact', { renewalGeneration: 2 }],
  ['mismatch: subject', { subject: 'eve' }],
  ['mismatch: attestation', { attestationId: 'other' }],
])('change %# after the intent was attested: %s', (failure, change) => {
  expect(failureOf(() => validateUserIntent({ ...claim, ...change }, evidence))).toBe(failure);
});

test('an intent ends at its expiry', () => {
  expect(failureOf(() => validateUserIntent(claim, { ...evidence, evaluationTime: validity.expiresAt }))).toBe(
    'expired: intent',
  );
});
