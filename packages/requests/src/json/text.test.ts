import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { failureOf } from '../../../foundation/test/failures.js';
import { requestOf, requestOfText } from '../../test/fixtures.js';
import { canonicalText, maxJsonBytes } from '../index.js';

/** Finds a repeated key in valid JSON by tokens, independently of the reader's count. */
function repeatsKey(text: string): boolean {
  const open: Set<string>[] = [];
  for (const [token, key] of text.matchAll(/("(?:[^"\\]|\\.)*")\s*:|"(?:[^"\\]|\\.)*"|[{}]/g)) {
    if (token === '{') open.push(new Set());
    else if (token === '}') open.pop();
    else if (key !== undefined && open.at(-1)!.size === open.at(-1)!.add(JSON.parse(key)).size) return true;
  }
  return false;
}

describe('arguments given as text', () => {
  it.each([
    ['{"a":1,"a":1}', 'duplicateKey'],
    ['{"a":1,"\\u0061":2}', 'duplicateKey'],
    ['{"a":[{"__proto__":1,"__proto__":2}]}', 'duplicateKey'],
    ['{"a\\\\":{"b":1},"a\\\\":2}', 'duplicateKey'],
    ['{"a":9007199254740993}', 'unsafeInteger'],
    ['{"a":-1000000000000000000000001}', 'unsafeInteger'],
    ['{"a":9000000000000000000000}', 'unsafeInteger'],
    ['{"a":1e16}', 'unsafeInteger'],
    ['{"a":1e999}', 'notJson'],
    ['{"a":"\\ud800"}', 'loneSurrogate'],
    ['{"a":1,}', 'invalidJsonText'],
    ['{"a":"', 'invalidJsonText'],
    ['', 'invalidJsonText'],
    ['[]', 'malformed'],
    ['null', 'malformed'],
  ])('refuses %s', (text, reason) => expect(failureOf(() => requestOfText(text))).toBe(`${reason}: arguments`));

  it('is not misled by punctuation or digits in strings and fractions', () => {
    const value = { 'a":': `${'['.repeat(99)}\\`, b: '1'.repeat(30) };
    expect(requestOfText(JSON.stringify(value))).toEqual(requestOf(value));
    expect(canonicalText(requestOfText(`{"a":0.5${'0'.repeat(30)}}`))).toBe('{"a":0.5}');
  });

  it.each(['0.19%', '1%.5e-30', '1%E-30', '1e+%1', '1e-%1', '1E%1'])('reads the long number %s whole', (form) => {
    const number = form.replace('%', '0'.repeat(30));
    expect(canonicalText(requestOfText(`{"a":${number}}`))).toBe(`{"a":${Number(number)}}`);
  });

  it('counts levels, not objects and lists side by side', () => {
    expect(failureOf(() => requestOfText(`{"a":[${'{},[],null,'.repeat(70)}0]}`))).toBe('accepted');
    expect(failureOf(() => requestOfText('{'.repeat(65)))).toBe('limitExceeded: arguments (limit 64)');
    expect(failureOf(() => requestOfText(','.repeat(2_000_001)))).toBe('limitExceeded: arguments (limit 2000000)');
  });

  it('takes 64 levels, and refuses more before it parses', () => {
    const lists = (count: number) => `{"a":${'['.repeat(count)}${']'.repeat(count)}}`;
    expect(failureOf(() => requestOfText(lists(63)))).toBe('accepted');
    for (const text of [lists(64), '['.repeat(1_000_000)])
      expect(failureOf(() => requestOfText(text))).toBe('limitExceeded: arguments (limit 64)');
  });

  it('takes 16 MiB of text and no more', () => {
    expect(failureOf(() => requestOfText('{}'.padEnd(maxJsonBytes)))).toBe('accepted');
    expect(failureOf(() => requestOfText('{"é":1}'.padEnd(maxJsonBytes)))).toBe(
      'limitExceeded: arguments (limit 16777216)',
    );
  });

  it('accepts damaged text exactly when it parses and repeats no key', () => {
    const strings = fc.constantFrom('"a"', '"\\u0061"', '"b"', '":"', '"\\":"', '"\\\\"', '"{"', '"__proto__"', '"1"');
    const { object } = fc.letrec<{ object: string; value: string }>((tie) => ({
      object: fc
        .array(fc.tuple(strings, tie('value')), { maxLength: 3 })
        .map((members) => `{${members.map((pair) => pair.join(' :'))}}`),
      value: fc.oneof(
        { maxDepth: 3 },
        strings,
        fc.constantFrom('-1.5e2', 'null'),
        tie('object'),
        tie('value').map((item) => `[${item}]`),
      ),
    }));
    const seen = new Set<string>();
    const property = fc.property(
      object,
      fc.nat(),
      fc.constantFrom('', '', '', ...'"\\:,{}[ '),
      fc.nat(1),
      (whole, at, insert, cut) => {
        const place = 1 + (at % whole.length);
        const text = whole.slice(0, place) + insert + whole.slice(place + cut);
        const outcome = failureOf(() => requestOfText(text));
        seen.add(outcome);
        let value: unknown;
        try {
          value = JSON.parse(text);
        } catch {
          expect(outcome).toBe('invalidJsonText: arguments');
          return;
        }
        expect(outcome).toBe(repeatsKey(text) ? 'duplicateKey: arguments' : 'accepted');
        if (outcome === 'accepted') expect(requestOfText(text)).toEqual(requestOf(value));
      },
    );
    fc.assert(property, { seed: 3, numRuns: 5000 });
    expect(seen.size).toBe(3);
  });
});

describe('very many tiny values', () => {
  const listOf = (item: string, count: number) => `{"list":[${`${item},`.repeat(count - 1)}${item}]}`;

  it.each([
    ['0', 1_999_999, 'limitExceeded: arguments (limit 2000000)'],
    ['[]', 499_998, 'limitExceeded: arguments (limit 500000)'],
  ])('%s is taken up to the limit, as text and as a value alike', (item, most, refusal) => {
    for (const read of [requestOfText, (text: string) => requestOf(JSON.parse(text))]) {
      expect(failureOf(() => read(listOf(item, most)))).toBe('accepted');
      expect(failureOf(() => read(listOf(item, most + 1)))).toBe(refusal);
    }
  });

  it('refuses text before it is parsed', () => {
    expect(failureOf(() => requestOfText(`[${'{},'.repeat(600_000)}`))).toBe('limitExceeded: arguments (limit 500000)');
  });

  it('counts a part each time that it is shared', () => {
    const row = new Array(10_000).fill(0);
    expect(failureOf(() => requestOf({ rows: new Array(201).fill(row) }))).toBe(
      'limitExceeded: arguments (limit 2000000)',
    );
  });
});
