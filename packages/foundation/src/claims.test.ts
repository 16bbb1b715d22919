import { expect, test } from 'vitest';
import { failureOf } from '../test/failures.js';
import {
  claimReader,
  fail,
  failureFields,
  failureReasons,
  ProtocolFailure,
  readChoice,
  readList,
  readPositive,
  readSet,
  readVersion,
} from './index.js';

const readClaim = claimReader('validity', ['id']);

test.each([
  ['accepted', () => readClaim(Object.create(null))],
  ['missing: validity', () => readClaim(undefined)],
  ['malformed: validity', () => readClaim(null)],
  ['malformed: validity', () => readClaim([])],
  ['malformed: validity', () => readClaim(new Map())],
  ['unknownField: validity', () => readClaim({ id: 1, trusted: true })],
  ['unknownValue: session', () => readChoice('B', ['b'], 'session')],
  ['unsupportedVersion: version', () => readVersion('1', [1])],
  ['missing: version', () => readVersion(undefined, [1])],
  ['malformed: validity', () => readPositive(0, 'validity')],
  ['malformed: validity', () => readPositive(1.5, 'validity')],
  ['accepted', () => readPositive(5, 'validity', 5)],
  ['limitExceeded: validity (limit 5)', () => readPositive(6, 'validity', 5)],
  ['duplicate: resources', () => readSet(['b', 'a', 'b'], 3, 'resources', String)],
  ['malformed: resources', () => readSet('ab', 3, 'resources', String)],
])('reader case %#: %s', (failure, action) => {
  expect(failureOf(action)).toBe(failure);
});

test('a set is sorted and a list keeps its order, each in a frozen copy', () => {
  const claim = ['b', 'a'];
  const copies = [readSet(claim, 2, 'resources', String), readList(claim, 2, 'resources', String)];
  expect([claim, ...copies].map((list) => list.join(''))).toEqual(['ba', 'ab', 'ba']);
  expect([claim, ...copies].map(Object.isFrozen)).toEqual([false, true, true]);
});

test('a list that is too long is refused before any item is read', () => {
  const read = () => expect.unreachable();
  expect(failureOf(() => readList(new Array(1e9), 2, 'resources', read))).toBe('limitExceeded: resources (limit 2)');
});

test('a failure without a field is just its reason', () => {
  expect(failureOf(() => fail('malformed'))).toBe('malformed');
  expect(String(new ProtocolFailure('malformed'))).toBe('ProtocolFailure: malformed');
});

test('no word is in the vocabulary twice', () => {
  const words = [...failureReasons, ...failureFields];
  expect(words.filter((word, index) => words.indexOf(word) !== index)).toEqual([]);
});
