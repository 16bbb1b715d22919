import { expect, test } from 'vitest';
import { failureOf } from '../../foundation/test/failures.js';
import { readTime, readValidityWindow, requireFresh } from './index.js';

test.each([
  [0, 'accepted'],
  [4_102_444_800, 'accepted'],
  [4_102_444_801, 'limitExceeded: evaluationTime (limit 4102444800)'],
  ...[-1, 1.5, NaN, Infinity, '1'].map((time) => [time, 'invalidTime: evaluationTime']),
])('the time %s: %s', (time, failure) => {
  expect(failureOf(() => readTime(time, 'evaluationTime'))).toBe(failure);
});

test.each([
  [5, 5, 6, 'accepted'],
  [6, 5, 7, 'invalidTimeOrder: validity'],
  [5, 5, 5, 'invalidTimeOrder: validity'],
])('the window %i, %i, %i: %s', (issuedAt, notBefore, expiresAt, failure) => {
  expect(failureOf(() => readValidityWindow({ issuedAt, notBefore, expiresAt }))).toBe(failure);
});

test('a window includes its start and excludes its end', () => {
  const window = { issuedAt: 1, notBefore: 5, expiresAt: 7 };
  expect([4, 5, 6, 7].map((time) => failureOf(() => requireFresh(window, time, 'validity')))).toEqual([
    'notYetValid: validity',
    'accepted',
    'accepted',
    'expired: validity',
  ]);
});
