import { expect, test } from 'vitest';
import { createHost, day, now, validity } from '../../attestations/test/host.js';
import { failureOf } from '../../foundation/test/failures.js';
import { answer, ask } from '../test/confirming.js';
import { attestConfirmation, validateConfirmationAuthority } from './index.js';

test.each([
  [{ response: 'nonAffirmative' }, 'notAffirmative: response'],
  [{ response: undefined }, 'missing: response'],
  [{ response: true }, 'unknownValue: response'],
  [{ response: 'timeout' }, 'unknownValue: response'],
  [{ subject: 'administrator' }, 'mismatch: subject'],
  [{ tenant: 'other' }, 'mismatch: tenant'],
  [{ session: 'sessionIndependent' }, 'mismatch: session'],
  [{ delegationId: 'assistant' }, 'mismatch: delegation'],
  [{ challengeId: 'challenge-2' }, 'mismatch: challengeId'],
  [{ confirmedAt: now + 9 }, 'notYetValid: challenge'],
  [{ confirmedAt: now + 10 }, 'accepted'],
  [{ confirmedAt: now + 599 }, 'accepted'],
  [{ confirmedAt: now + 600 }, 'expired: challenge'],
  [{ expiresAt: now + 100 }, 'invalidTimeOrder: confirmation'],
  [{ expiresAt: now + 159 }, 'outlivesConfirmation: authorization'],
  [{ expiresAt: now + 160 }, 'accepted'],
  [{ expiresAt: now + 100 + day }, 'accepted'],
  [{ expiresAt: now + 101 + day }, 'limitExceeded: confirmation (limit 86400)'],
])('an answer with %j: %s', (response, failure) => {
  expect(failureOf(() => answer({ response }))).toBe(failure);
});

test.each([
  ['mismatch: challenge', { response: { challengeBinding: ask().challenge.binding } }],
  ['accepted', { input: { context: { delegationId: 'assistant' } } }],
  ['accepted', { prospective: { issuedAt: now + 100 } }],
  ['invalidTimeOrder: authorization', { prospective: { issuedAt: now + 99 } }],
  ['invalidTimeOrder: authorization', { prospective: { latestExpiry: now + 100 } }],
  [
    'outlivesEvidence: confirmation',
    { input: { intent: { validity: { ...validity, expiresAt: now + 1000 } } }, response: { expiresAt: now + 1001 } },
  ],
])('answer case %#: %s', (failure, sketch) => {
  expect(failureOf(() => answer(sketch))).toBe(failure);
});

const { host, boundary, authority, challenge, response } = ask();
const authorityOf = (change, under = boundary) =>
  validateConfirmationAuthority(under, { id: 'approvals', ceiling: host.ceiling, ...change });
const login = host.authorities.authenticationAuthority;

test.each([
  ['notSealed: confirmationAuthority', login],
  ['notSealed: confirmationAuthority', { ...authority }],
  ['foreignBoundary: confirmationAuthority', authorityOf({}, createHost().boundary)],
  ['mismatch: ceiling', authorityOf({ ceiling: createHost().ceiling })],
  ['profileRequired: confirmationAuthority', authorityOf({ id: login.issuer.id })],
  ['accepted', authorityOf({ id: login.issuer.id, profile: 'trustedHost' })],
])('authority case %#: %s', (failure, attester) => {
  expect(failureOf(() => attestConfirmation(attester, challenge, response))).toBe(failure);
});
