import { equals } from '@securetoolkit/foundation';
import { expect, test } from 'vitest';
import { calls, objectsIn, sealedTypeOf } from '../../test/seals.js';
import { perform } from '../vectors/operations.js';

/** A copy in which every field and item gives its true value once, and `later(value)` from then on. */
function shifting(value: unknown, later: (value: unknown) => unknown, made: Set<object>): unknown {
  if (typeof value !== 'object' || value === null || sealedTypeOf(value)) return value;
  const copy = Array.isArray(value) ? [] : {};
  made.add(copy);
  for (const [key, member] of Object.entries(value)) {
    const answers = [shifting(member, later, made)];
    Object.defineProperty(copy, key, { enumerable: true, get: () => (answers.length ? answers.pop() : later(member)) });
  }
  return copy;
}

const shifts = {
  'to nothing': () => undefined,
  'to a look-alike': (value) => (typeof value === 'object' ? { ...value } : value + 1),
};

// A boundary or a confirmation authority equals no second one, so only its fields can be compared.
const isEqual = (actual, genuine) =>
  equals(actual, genuine) || (isOwnKind(genuine) && equals({ ...actual }, { ...genuine }));
const isOwnKind = (value) => ['HostCapabilityBoundary', 'ConfirmationAuthority'].includes(sealedTypeOf(value));

const validations = calls.filter(({ result }) => sealedTypeOf(result));

test.each(validations)('$operation, for $name, uses only what it first read', ({ operation, args, result }) => {
  for (const [shift, later] of Object.entries(shifts)) {
    const made = new Set<object>();
    const actual = perform(operation, shifting(args, later, made));

    expect([shift, isEqual(actual, result)]).toEqual([shift, true]);
    expect([...objectsIn(actual)].filter((part) => made.has(part))).toEqual([]);
    expect([...made].filter((part) => Object.isFrozen(part))).toEqual([]);
  }
});
