import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { visible } from './visible.js';

test.each([
  ['English', 'C:\\users\\new "a" <b> \\u{202e} & co'],
  ['French', '«\u00a0Déjà vu\u00a0»\u202f: 1\u202f000\u00a0€'],
  ['decomposed Vietnamese', 'Tiếng Việt'.normalize('NFD')],
  ['Arabic', 'مَرْحَبًا بالعالم \u06dd١'],
  ['Hebrew', 'שָׁלוֹם עוֹלָם'],
  ['Persian', 'می\u200cخواهم کتاب\u200cها'],
  ['Hindi', 'नमस्ते क्\u200dष क्\u200cष'],
  ['Sinhala and Malayalam', 'ශ්\u200dරී അവന്\u200d'],
  ['Thai', 'สวัสดีครับ ที่นี่'],
  ['CJK', '山田\u3000太郎、〈你好〉 안녕'],
  ['emoji', '👨‍👩‍👧 👩🏽‍💻 ❤️‍🔥 🏳️‍🌈 1️⃣ 🇫🇷 🏴󠁧󠁢󠁳󠁣󠁴󠁿'],
])('%s stays as it is', (_, text) => {
  expect(visible(text)).toBe(text);
});

test.each([
  ['gpj.\u202eexe', 'gpj.⟨U+202E⟩exe'],
  ['a\u2066b\u200f', 'a⟨U+2066⟩b⟨U+200F⟩'],
  ['a\r\n\tb', 'a⟨return⟩⟨newline⟩⟨tab⟩b'],
  ['\u001b[2J\u009b\u007f', '⟨U+001B⟩[2J⟨U+009B⟩⟨U+007F⟩'],
  ['pay\u200dpal', 'pay⟨U+200D⟩pal'],
  ['می\u200c\u200cخ', 'می⟨U+200C ×2⟩خ'],
  ['a\u00a0b\u2028\u3164\u2800\u00ad', 'a⟨U+00A0⟩b⟨U+2028⟩⟨U+3164⟩⟨U+2800⟩⟨U+00AD⟩'],
  ['🏴\u{e0068}\u{e0069}\u{e007f}', '🏴⟨U+E0068⟩⟨U+E0069⟩⟨U+E007F⟩'],
  ['😀\ufe0f\ufe01a\ufe0f', '😀\ufe0f⟨U+FE01⟩a⟨U+FE0F⟩'],
  ['\ud800', '⟨U+D800⟩'],
  [`a${'\u0301'.repeat(50)}`, `a${'\u0301'.repeat(6)}⟨U+0301 ×44⟩`],
  ['⟨U+202E⟩ 〈U+202E〉', '⟨U+27E8⟩U+202E⟩ ⟨U+3008⟩U+202E〉'],
])('%j is escaped', (text, shown) => {
  expect(visible(text)).toBe(shown);
});

test('the original can always be read back, so no two texts look the same', () => {
  const named = { newline: '\n', return: '\r', tab: '\t' };
  const readBack = (shown) =>
    shown.replace(/⟨(?:U\+(\w+)|(\w+))(?: ×(\d+))?⟩/g, (_, code, name, count = 1) =>
      (named[name] ?? String.fromCodePoint(parseInt(code, 16))).repeat(count),
    );
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 3 }),
    fc.constantFrom('⟨', '⟩', 'U+202E', 'newline', ' ×2', '\n', '\u202e', '\u200d', 'ی', '👩', '\u0301', '<'),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const shown = visible(pieces.join(''));
      expect(shown).not.toMatch(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/u);
      expect(readBack(shown)).toBe(pieces.join(''));
    }),
    { seed: 7, numRuns: 2000 },
  );
});
