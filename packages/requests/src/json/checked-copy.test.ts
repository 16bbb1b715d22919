import { describe, expect, it } from 'vitest';
import { failureOf } from '../../../foundation/test/failures.js';
import { CheckedCopy } from './checked-copy.js';
import { maxJsonBytes, requireFewEnough, requireFittingText } from './limits.js';
import { canonicalize } from '../index.js';

function sizeOf(value: unknown): number {
  const copy = new CheckedCopy('arguments');
  copy.of(value, 0);
  return copy.size;
}

describe('a checked copy', () => {
  const shared = ['x'.repeat(5000)];

  it.each([['text'], [[1, 2]], [{ ab: 1, c: 'd' }], [[shared, shared, { shared }]]])(
    'knows the size of plain content exactly (%#)',
    (value) => expect(sizeOf(value)).toBe(JSON.stringify(value).length),
  );

  it('takes an object without a prototype', () => {
    expect(canonicalize(Object.assign(Object.create(null), { a: 1 }))).toBe('{"a":1}');
  });

  it.each(['0', '9', '10'])('sorts the key %s as text', (key) => {
    expect(canonicalize({ [key]: 1, '-': [1, { b: null, a: 2 }] })).toBe(`{"-":[1,{"a":2,"b":null}],"${key}":1}`);
  });

  it('tells records in a list apart by all their keys', () => {
    const records = [{ a: 1 }, { a: 1, b: 2 }, { a: 1, c: 2 }, { a: 1 }];
    expect(canonicalize(records)).toBe(JSON.stringify(records));
  });

  it('refuses too much before it has read all', () => {
    const after = {
      get value() {
        return expect.unreachable();
      },
    };
    expect(failureOf(() => canonicalize(['x'.repeat(maxJsonBytes), after]))).toBe(
      'limitExceeded: json (limit 16777216)',
    );
  });
});

describe('the limits', () => {
  it('count escapes as they are written', () => {
    expect(failureOf(() => canonicalize('\0'.repeat(2_800_000)))).toBe('limitExceeded: json (limit 16777216)');
  });

  it('count a shared part by its own size alone', () => {
    const part = ['x'.repeat(5000)];
    const value = { a: Array.from({ length: 500 }, () => [0]), b: new Array(2100).fill(part) };
    expect(sizeOf(value)).toBe(JSON.stringify(value).length);
  });

  it('are met exactly, and name themselves', () => {
    expect(requireFewEnough(2_000_000, 500_000)).toBeUndefined();
    expect(() => requireFewEnough(2_000_001, 0)).toThrow('must not hold more than 2,000,000 values');
    expect(() => requireFewEnough(0, 500_001)).toThrow('must not hold more than 500,000 objects and lists');
  });

  it('count the UTF-8 bytes of text', () => {
    const edges = '\x7f\x80\u07ff\u0800😀a';
    const text = '€'.repeat((maxJsonBytes - 13) / 3) + edges;
    expect(Buffer.byteLength(text)).toBe(maxJsonBytes);
    expect(requireFittingText(text)).toBeUndefined();
    expect(() => requireFittingText(`${text}a`)).toThrow('must not exceed 16 MiB');
  });
});
