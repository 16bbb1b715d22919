import { inspect } from 'node:util';
import { isHostAuthority, isHostCapabilityBoundary } from '@securetoolkit/attestations';
import { issueAuthorization, validateAuthorization } from '@securetoolkit/authorization';
import { describe, expect, test } from 'vitest';
import { createHost, now } from '../../attestations/test/host.js';
import { emailRequest } from '../../attestations/test/mail.js';
import { allow, confirm, oblige, sketchIssuance } from '../../authorization/test/issuance.js';
import { failureOf } from '../../foundation/test/failures.js';
import { ask, issue } from '../test/confirming.js';
import {
  attestConfirmation,
  isConfirmationAuthority,
  isConsumable,
  issueConfirmedAuthorization,
  validateConfirmation,
  validateConfirmedAuthorization,
} from './index.js';

const steps = {
  'confirmation validation': (run, expectations, time) => validateConfirmation(run.artifact, expectations, time),
  'confirmed issuance': (run, expectations, time) => issueConfirmedAuthorization(run.eligibility, expectations, time),
  'final validation': (run, expectations, time) =>
    validateConfirmedAuthorization(run.authorization, expectations, time),
};
const validate = (run, time = run.time) => validateConfirmedAuthorization(run.authorization, run.expectations, time);

const run = issue({ input: { provenance: [{ id: 'to', attested: true }], influence: [{ completeness: 'complete' }] } });
const { host, expectations, prospective } = run;
const same = { host, provenance: [{ id: 'to', attested: true }], influence: [{ completeness: 'complete' }] };
const askAgain = (sketch) => ask({ ...sketch, input: { ...same, ...sketch.input } });
const terms = (change) => ({ prospective: { ...prospective, ...change } });
const laterAnswer = attestConfirmation(run.authority, run.challenge, { ...run.response, confirmedAt: now + 101 });

describe.each(Object.entries(steps))('%s', (_, step) => {
  test.each([
    ['accepted', { prospective: askAgain({}).prospective, challengeBinding: askAgain({}).challenge.binding }],
    ['foreignBoundary: evaluationInput', { boundary: createHost().boundary }],
    ['mismatch: confirmationAuthority', { authority: askAgain({}).authority }],
    ['mismatch: challengeId', { challengeId: 'other' }],
    ['mismatch: confirmationId', { confirmationId: 'other' }],
    ['mismatch: challenge', { challengeBinding: askAgain({ challenge: { expiresAt: now + 601 } }).challenge.binding }],
    ['mismatch: artifact', { artifactBinding: laterAnswer.binding }],
    [
      'mismatch: requirement',
      terms(askAgain({ input: { request: emailRequest({ to: 'eve', mailbox: 'outbox' }) } }).prospective),
    ],
    ['mismatch: requirement', terms(askAgain({ input: { intent: { renewalGeneration: 2 } } }).prospective)],
    ['mismatch: requirement', terms(askAgain({ rules: [confirm, allow] }).prospective)],
    ['mismatch: capabilities', terms({ scope: { capabilities: ['send'], resources: ['outbox'] } })],
    ...[
      { id: 'other' },
      { issuedAt: now + 100 },
      { lifetime: 59 },
      { latestExpiry: now + 999 },
      { maxLifetime: 61 },
      { maxEvaluationAge: 3601 },
      { replayId: 'other' },
      { consumptionId: 'other' },
    ].map((change) => ['mismatch: prospectiveAuthorization', terms(change)]),
  ])('expectation case %#: %s', (failure, change) => {
    expect(failureOf(() => step(run, { ...expectations, ...change }, run.time))).toBe(failure);
  });

  test.each(Object.keys(expectations))('needs the expectation %s', (key) => {
    expect(failureOf(() => step(run, { ...expectations, [key]: undefined }, run.time))).toMatch(/^missing: /);
  });

  test.each([
    [now + 99, 'notYetValid: confirmation'],
    [now + 159, 'accepted'],
    [now + 160, 'expired: authorization'],
    [now + 900, 'expired: confirmation'],
    [undefined, 'missing: validationTime'],
  ])('at %s: %s', (time, failure) => {
    expect(failureOf(() => step(run, expectations, time))).toBe(failure);
  });

  test('is repeatable', () => {
    expect(step(run, expectations, run.time)).toEqual(step(run, expectations, run.time));
  });
});

test.each([
  ['requireConfirmation', [confirm]],
  ['allow', [allow, oblige('requireConfirmation')]],
])('confirmation leaves the outcome %s as it was', (outcome, rules) => {
  const confirmed = issue({ rules });
  const { decision } = validate(confirmed).binding.issuance;
  expect(decision).toBe(confirmed.prospective.decision);
  expect(decision.outcome).toBe(outcome);
});

test('one artifact determines one authorization, whenever it is issued', () => {
  expect(issueConfirmedAuthorization(run.eligibility, expectations, now + 150)).toEqual(run.authorization);
  expect({ ...run.authorization }).toMatchObject({ issuedAt: now + 100, expiresAt: now + 160 });
  expect(issue({ prospective: { latestExpiry: now + 130 } }).authorization.expiresAt).toBe(now + 130);
});

test('before a fixed instant, a confirmation is valid and its authorization is not', () => {
  const fixed = issue({ prospective: { issuedAt: now + 200 } });
  const failures = Object.values(steps).map((step) => failureOf(() => step(fixed, fixed.expectations, now + 199)));
  expect(failures).toEqual(['accepted', 'notYetValid: authorization', 'notYetValid: authorization']);
});

test('a timely answer outlasts its challenge, but not the age of the evaluation', () => {
  expect(isConsumable(validate(issue({ response: { confirmedAt: now + 599 } }), now + 650))).toBe(true);
  expect(failureOf(() => issue({ prospective: { maxEvaluationAge: 99 } }))).toBe('staleEvaluation: evaluationTime');
});

test('only a validated authorization, of either kind, can be consumed', () => {
  const { boundary, claim } = sketchIssuance();
  const plain = issueAuthorization(boundary, claim);
  const validated = [validateAuthorization(plain, { boundary, issuance: claim }, claim.issuedAt), validate(run)];
  expect(validated.map(isConsumable)).toEqual([true, true]);
  expect([plain, run.artifact, run.eligibility, run.authorization, { ...validate(run) }].filter(isConsumable)).toEqual(
    [],
  );
  expect(failureOf(() => validateConfirmedAuthorization(plain, expectations, run.time))).toBe(
    'notSealed: authorization',
  );
  expect(failureOf(() => issueConfirmedAuthorization(run.artifact, expectations, run.time))).toBe(
    'notSealed: eligibility',
  );
});

test('all that a result reaches is frozen, and none of it is an argument or a means to attest', () => {
  const reached = new Set([validate(run), run.artifact, run.challenge]);
  for (const value of reached)
    for (const member of Object.values(value)) if (Object(member) === member) reached.add(member);
  expect(reached).toContain(prospective.input.context.attestation.issuer);
  expect([...reached].filter((value) => !Object.isFrozen(value))).toEqual([]);
  for (const is of [isHostCapabilityBoundary, isHostAuthority, isConfirmationAuthority])
    expect([...reached].filter(is)).toEqual([]);
  expect(JSON.stringify(run.artifact) + inspect(run.artifact, { depth: null, showHidden: true })).not.toContain('bob@');
});
