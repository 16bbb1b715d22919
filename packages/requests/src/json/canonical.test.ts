import { isDeepStrictEqual } from 'node:util';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { failureOf } from '../../../foundation/test/failures.js';
import { jsonValues } from '../../test/arbitraries.js';
import { requestOf, requestOfText } from '../../test/fixtures.js';
import { canonicalize, canonicalText, copyArguments, maxJsonBytes } from '../index.js';

const nested = (levels: number) => Array.from({ length: levels - 1 }).reduce((inner) => ({ a: inner }), {});
const tooLarge = 'limitExceeded: arguments (limit 16777216)';
const tooDeep = 'limitExceeded: arguments (limit 64)';

function plainly(value): string {
  if (Array.isArray(value)) return `[${value.map(plainly)}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${plainly(value[key])}`)}}`;
}

describe('the canonical form', () => {
  it('sorts keys by code unit, those that look like indexes too', () => {
    expect(canonicalize({ b: [{ 10: 0, 9: 0, '': 0, '-': 0 }], a: -0 })).toBe(
      '{"a":0,"b":[{"":0,"-":0,"10":0,"9":0}]}',
    );
  });

  it('agrees with a plain writer, from a value and from text, and gives back what it was given', () => {
    const property = fc.property(jsonValues, (value) => {
      for (const request of [requestOf({ value }), requestOfText(JSON.stringify({ value }, null, 1))]) {
        expect(canonicalText(request)).toBe(plainly({ value }));
        expect(plainly(copyArguments(request))).toBe(plainly({ value }));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it('is never shared by different values', () => {
    // A form that parses back to its value cannot also be that of another.
    const property = fc.property(jsonValues, (value) => isDeepStrictEqual(JSON.parse(canonicalize(value)), value));
    fc.assert(property, { seed: 2, numRuns: 2000 });
  });

  it('takes the 64-bit bounds that schemas state', () => {
    expect(canonicalize({ maximum: 2 ** 63 })).toBe('{"maximum":9223372036854776000}');
    expect(failureOf(() => canonicalize([undefined]))).toBe('notJson: json');
  });
});

describe('arguments given as a value', () => {
  it.each(
    [
      undefined,
      NaN,
      Infinity,
      1n,
      Symbol(),
      () => 1,
      new Date(0),
      new Map(),
      new Uint8Array(1),
      new Array(2),
      Object('a'),
      { toJSON: () => 1 },
    ].map((value) => [value]),
  )('refuses a non-JSON value (%#)', (value) =>
    expect(failureOf(() => requestOf({ value }))).toBe('notJson: arguments'),
  );

  it.each([2 ** 53, -(2 ** 53), 1e20, 2 ** 100])('refuses the inexact integer %d', (value) => {
    expect(failureOf(() => requestOf({ value }))).toBe('unsafeInteger: arguments');
  });

  it.each([2 ** 53 - 1, 1 - 2 ** 53, 6.02e23, 1e30, 5e-324])('keeps %d', (value) => {
    expect(copyArguments(requestOf({ value }))).toEqual({ value });
  });

  it('runs -0 as the 0 that its text says', () => {
    expect([requestOf({ n: -0 }), requestOfText('{"n":-0}')].map(copyArguments)).toEqual([{ n: 0 }, { n: 0 }]);
  });

  it.each([{ a: '\ud800' }, { '\udc00': 1 }, { a: ['\udc00\ud800'] }])('refuses a lone surrogate (%#)', (value) => {
    expect(failureOf(() => requestOf(value))).toBe('loneSurrogate: arguments');
  });

  it('takes 64 levels and no more', () => {
    expect([64, 65].map((levels) => failureOf(() => requestOf(nested(levels))))).toEqual(['accepted', tooDeep]);
  });

  it.each([
    ['a', 1],
    ['é', 2],
    ['😀', 4],
    ['\n', 2],
  ])('takes 16 MiB of canonical %j and no more', (character, bytes) => {
    const a = character.repeat((maxJsonBytes - '{"a":""}'.length) / bytes);
    expect([{ a }, { a: `${a}x` }].map((value) => failureOf(() => requestOf(value)))).toEqual(['accepted', tooLarge]);
  });

  it('refuses a cycle, and a vast sparse list', () => {
    const cycle: Record<string, unknown> = {};
    cycle.left = cycle.right = cycle;
    expect(failureOf(() => requestOf(cycle))).toBe(tooDeep);
    expect(failureOf(() => requestOf({ a: new Array(2 ** 32 - 1) }))).toBe(tooLarge);
  });

  it('refuses a value that shares its parts 2^60 times after a few thousand reads', () => {
    let reads = 0;
    const leaf = {
      get a() {
        return ++reads;
      },
    };
    const shared = Array.from({ length: 60 }).reduce((inner) => [inner, inner], leaf);
    expect(failureOf(() => requestOf({ shared }))).toBe('limitExceeded: arguments (limit 500000)');
    expect(reads).toBeLessThan(5000);
  });

  it('counts the levels of a shared part wherever it stands', () => {
    const part = { text: 'x'.repeat(5000), inner: nested(62) };
    expect(failureOf(() => requestOf({ a: part, b: part }))).toBe('accepted');
    expect(failureOf(() => requestOf({ a: part, b: [part] }))).toBe(tooDeep);
  });
});
