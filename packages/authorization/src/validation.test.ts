import { expect, test } from 'vitest';
import { now } from '../../attestations/test/host.js';
import { emailRequest } from '../../attestations/test/mail.js';
import { failureOf } from '../../foundation/test/failures.js';
import { allow, sketchIssuance } from '../test/issuance.js';
import { checkIssuance, issueAuthorization, validateAuthorization } from './index.js';

const { host, boundary, claim } = sketchIssuance();
const authorization = issueAuthorization(boundary, claim);
const validate = (change = {}, time = now + 10) =>
  validateAuthorization(authorization, { boundary, issuance: { ...claim, ...change } }, time);

test('validation is repeatable, and accepts expectations that were built apart', () => {
  expect(validate(sketchIssuance([allow], { host }).claim)).toEqual(validate());
  expect(validate().binding.issuance).toEqual(checkIssuance(boundary, claim));
});

test.each([
  ['mismatch: authorizationId', { id: 'other' }],
  ['mismatch: policy', sketchIssuance([{ ...allow, id: 'other' }], { host }).claim],
  [
    'mismatch: evaluationInput',
    sketchIssuance([allow], { host, request: emailRequest({ to: 'eve', mailbox: 'outbox' }) }).claim,
  ],
  ['mismatch: issuedAt', { issuedAt: now + 11 }],
  ['mismatch: expiresAt', { expiresAt: now + 69 }],
  ['mismatch: maxLifetime', { maxLifetime: 61 }],
  ['mismatch: maxEvaluationAge', { maxEvaluationAge: 3601 }],
  ['mismatch: replayId', { replayId: 'other' }],
  ['mismatch: consumptionId', { consumptionId: 'other' }],
])('another expectation gives %s', (failure, change) => {
  expect(failureOf(() => validate(change))).toBe(failure);
});

test.each(Object.keys(claim))('the expectation %s cannot be left out', (key) => {
  expect(failureOf(() => validate({ [key]: undefined }))).toMatch(/^missing: /);
});

test.each([
  [now + 9, 'notYetValid: authorization'],
  [now + 69, 'accepted'],
  [now + 70, 'expired: authorization'],
  [NaN, 'invalidTime: validationTime'],
])('at %d: %s', (time, failure) => {
  expect(failureOf(() => validate({}, time))).toBe(failure);
});

test('the evaluation goes on ageing after issuance', () => {
  const issuance = { ...claim, maxEvaluationAge: 20 };
  const at = (time) =>
    failureOf(() => validateAuthorization(issueAuthorization(boundary, issuance), { boundary, issuance }, time));
  expect([at(now + 20), at(now + 21)]).toEqual(['accepted', 'staleEvaluation: evaluationTime']);
});

test("a parallel host's identical authorization is refused", () => {
  const parallel = sketchIssuance();
  const foreign = issueAuthorization(parallel.boundary, parallel.claim);
  expect(failureOf(() => validateAuthorization(foreign, { boundary, issuance: claim }, now + 10))).toBe(
    'mismatch: evaluationInput',
  );
});

test('issuance facts are no authorization', () => {
  const facts = checkIssuance(boundary, claim);
  expect(failureOf(() => validateAuthorization(facts, { boundary, issuance: claim }, now + 10))).toBe(
    'notSealed: authorization',
  );
});
