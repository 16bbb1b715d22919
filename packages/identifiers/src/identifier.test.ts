import { expect, test } from 'vitest';
import { failureOf } from '../../foundation/test/failures.js';
import { isSubset, readIdentifier, readOptionalIdentifier } from './index.js';

test.each(['a', '7', 'a--b', 'a'.repeat(64)])('%s is an identifier', (id) => {
  expect(readIdentifier(id, 'subject')).toBe(id);
});

test.each(['', '-a', 'a-', 'Ada', ' a', 'a\n', 'a_b', '*', 'é', 7, null])('%j is refused, not repaired', (id) => {
  expect(failureOf(() => readIdentifier(id, 'subject'))).toBe('invalidIdentifier: subject');
  expect(failureOf(() => readOptionalIdentifier(id, 'subject'))).toBe('invalidIdentifier: subject');
});

test('an identifier has at most 64 bytes', () => {
  expect(failureOf(() => readIdentifier('a'.repeat(65), 'tenant'))).toBe('limitExceeded: tenant (limit 64)');
});

test('only an optional identifier may be absent', () => {
  expect(readOptionalIdentifier(undefined, 'tenant')).toBeUndefined();
  expect(failureOf(() => readIdentifier(undefined, 'tenant'))).toBe('missing: tenant');
});

test('an empty set is inside every set, and holds nothing', () => {
  expect([
    isSubset([], ['a']),
    isSubset(['a'], ['a', 'b']),
    isSubset(['a'], []),
    isSubset(['a', 'c'], ['a', 'b']),
  ]).toEqual([true, true, false, false]);
});
