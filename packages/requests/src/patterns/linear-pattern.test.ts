import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LinearPattern } from './linear-pattern.js';

const { pattern } = fc.letrec<{ pattern: string; term: string }>((tie) => ({
  pattern: fc
    .array(fc.array(tie('term'), { maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((ways) => ways.map((terms) => terms.join('')).join('|')),
  term: fc.oneof(
    { maxDepth: 2 },
    fc
      .tuple(
        fc.constantFrom('a', 'b', '.', '[^a]', '\\s', '\\d', '😀', '\\p{L}'),
        fc.constantFrom('', '', '*', '+?', '?', '{2}', '{1,2}'),
      )
      .map((parts) => parts.join('')),
    fc.constantFrom('^', '$', '\\b'),
    fc.tuple(tie('pattern'), fc.constantFrom('', '*', '+', '{0,2}')).map(([inner, repeat]) => `(${inner})${repeat}`),
    fc.tuple(fc.constantFrom('=', '!', '<=', '<!'), tie('pattern')).map(([kind, inner]) => `(?${kind}${inner})`),
  ),
}));
const texts = fc.array(fc.string({ unit: fc.constantFrom('a', 'a', 'b', '1', ' ', '\n', 'é', '😀'), maxLength: 6 }), {
  minLength: 10,
});

describe('a linear pattern', () => {
  it.each(['(?:%)', '^(?:%)$', '^(?:%)\\-?$', '(?:%)(?!\\B)'])('agrees with the native engine within %s', (frame) => {
    const property = fc.property(pattern, texts, (inner, samples) => {
      const source = frame.replace('%', () => inner);
      const linear = new LinearPattern(source);
      // The prefix keeps the native engine from starting inside a surrogate pair, which the standard rules out.
      const native = new RegExp(`^[^]*?${source}`, source.includes('\\-') ? '' : 'u');
      expect(samples.filter((text) => linear.test(text))).toEqual(samples.filter((text) => native.test(text)));
    });
    fc.assert(property, { seed: 4, numRuns: 1000 });
  });

  it.each([
    '^a{2,3}$',
    '^(?:a|b1)*$',
    '^.$',
    '^..$',
    '^.\\-?$',
    '^😀',
    '^\\p{L}+$',
    '^[ab][^a][ab]$',
    '\\bb',
    'a\\B',
    'b$',
    '^$',
    '(?=a)',
    '(?!a).',
    '^(?=ab)',
    '^(?=.$)',
    '^(?=😀a)',
    'a(?=$)',
    '(?<=^a)b',
    '(?<!a)b',
    '(?<=😀)a',
    '^(?=.*a)(?!.*1)(?=.(?<=b))',
    '^(?:(?=[ab]).){2}$',
    '(?=a)'.repeat(13),
  ])('finds %s where the native engine does', (source) => {
    const units = ['', 'a', 'b', '1', ' ', '\x80', 'é', '\uffff', '😀'];
    const samples = units.flatMap((first) =>
      units.flatMap((second) => ['', 'a', 'aa'].map((end) => first + second + end)),
    );
    const linear = new LinearPattern(source);
    const native = new RegExp(`^[^]*?(?:${source})`, source.includes('\\-') ? '' : 'u');
    expect(samples.filter((text) => linear.test(text))).toEqual(samples.filter((text) => native.test(text)));
  });

  it('tests even the first character that a class meets', () => {
    expect(['\0', '\x01'].map((text) => new LinearPattern('\\W').test(text))).toEqual([true, true]);
  });

  it.each(['^(a+)+$', '^(?=(a|aa)*$)', 'a*a*a*b', '(?<=b(a*)*)!'])(
    'finishes %s on text that backtracking never would',
    (source) => {
      expect(new LinearPattern(source).test(`${'a'.repeat(500_000)}!`)).toBe(false);
    },
  );

  it('stays right when it has more states than it remembers', () => {
    const linear = new LinearPattern('a[ab]{14}$');
    const noise = Array.from({ length: 2000 }, (_, index) => (index * 7919).toString(2))
      .join('')
      .replaceAll('0', 'a')
      .replaceAll('1', 'b');
    expect(['a', 'b'].map((first) => linear.test(noise + first + 'b'.repeat(14)))).toEqual([true, false]);
  });

  it.each([
    ['(a)\\1', /backreference/],
    ['((a{999}){999}){999}', /repeats too much/],
    ['(?:){999999999}', /repeats too much/],
    ['(?=a)'.repeat(14), /lookarounds/],
    ['(', /Unterminated/],
  ])('refuses %s', (source, message) => expect(() => new LinearPattern(source)).toThrow(message));
});
