import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { linksIn } from './links.js';

const found = (text) => [...new Set(linksIn(text).map((link) => link.text))];

test.each([
  ['See https://example.com/a?b=1.', 'https://example.com/a?b=1'],
  ['(https://example.com/wiki/A_(b))', 'https://example.com/wiki/A_(b)'],
  ['“www.example.com”', 'www.example.com'],
  ['go to example.io, then', 'example.io'],
  ['EXAMPLE.COM', 'EXAMPLE.COM'],
  ['**example.com**', 'example.com'],
  ['_example.com_', 'example.com'],
  ['![](https://example.com/p.png)', 'https://example.com/p.png'],
  ['![](//example.com/p.png)', 'https://example.com/p.png'],
  ['![]( //2130706433)', 'https://2130706433'],
  ['[1]: steam:run', 'steam:run'],
  ['<https://example.com|label>', 'https://example.com'],
  ['<a href="https://example.com/?a=1&amp;b=2">here</a>', 'https://example.com/?a=1&b=2'],
  ["<img src='https://example.com/p'>", 'https://example.com/p'],
  ['<p style="background:url(https://example.com/p)">', 'https://example.com/p'],
  ['example&#46;com', 'example.com'],
  ['example&period;com', 'example.com'],
  ['example\\.com', 'example.com'],
  ['exam\u200bple.c\u00adom', 'example.com'],
  ['example。com', 'example。com'],
  ['ｅｘａｍｐｌｅ．ｃｏｍ', 'ｅｘａｍｐｌｅ．ｃｏｍ'],
  ['пример.рф', 'пример.рф'],
  ['example.com.Thanks', 'example.com.Thanks'],
  ['192.0.2.1:8080/x', '192.0.2.1:8080/x'],
  ['see_https://intranet/x', 'https://intranet/x'],
  ['http:intranet', 'http:intranet'],
  ['javascript:alert(1)', 'javascript:alert(1)'],
  ['data:text/html,x', 'data:text/html,x'],
  ['tel:+15550100', 'tel:+15550100'],
  ['\\\\server\\share', '\\\\server\\share'],
  ['secret.example.zip', 'secret.example.zip'],
  ['example.zip/secret', 'example.zip/secret'],
  ["write to 'bob@example.com'.", 'bob@example.com'],
  ['<mailto:bob@example.com?body=secret>', 'bob@example.com?body=secret'],
  ['https://example.com"@2130706433', 'https://example.com"@2130706433'],
  ['请看 https://example.com/a，谢谢', 'https://example.com/a'],
])('%j holds the link %s', (text, link) => {
  expect(found(text)).toEqual([link]);
});

test('markup is taken whole, since a browser drops the line breaks in it', () => {
  expect(found('<img src="/\n/exa\nmple.c\nom">')).toEqual(['/\n/exa\nmple.c\nom']);
});

test('a decoy attribute does not hide real markup', () => {
  expect(found('href="#top <img src="/\n/exa\nmple.c\nom">')).toEqual(['/\n/exa\nmple.c\nom']);
});

test('a link does not hide the next one', () => {
  expect(found('[a.com](https://b.com)[x](https://c.com) d@e.com,f@g.com')).toEqual([
    'a.com',
    'https://b.com',
    'https://c.com',
    'd@e.com',
    'f@g.com',
  ]);
});

test.each([
  'Bring fruit, e.g. apples, i.e. not cake, etc. At 9 a.m. in the U.S.',
  'See notes.md, report.zip, main.py, src/app.ts, budget.xlsx and archive.tar.gz. Is it notes.md?',
  'Version v1.2.3 costs 3.50 and/or 4,20; Node.js // a comment',
  'Time: 10:30. Note:this. Re:data: none. Tel: 555 0100. R&D <b>bold</b> a < b',
  'C:\\Users\\ada\\notes.txt',
  '[top](#top) <a href="#top">top</a> <img src="cid:logo">',
  '今天很好。明天见。',
])('%j holds no link', (text) => {
  expect(found(text)).toEqual([]);
});

test('no text around a link hides it', () => {
  const noise = fc.string({ unit: fc.constantFrom(...'ab1 \n.,:/\\@()[]<>"\'*_-=&#|é文'), maxLength: 12 });
  const link = fc.constantFrom('https://evil.com', 'www.evil.com', 'evil.com');
  fc.assert(
    fc.property(noise, link, fc.constantFrom(...' /)>"*_,'), noise, (before, written, edge, after) => {
      expect(found(before + written + edge + after).join(' ')).toContain('evil.com');
    }),
    { seed: 4, numRuns: 5000 },
  );
});

test.each(['a', '文a.', 'a@b.com)', '](', '&#', '<href="'])('reads megabytes of %j', (unit) => {
  expect(found(`${unit.repeat(2_000_000 / unit.length)}" https://example.com/last`).at(-1)).toContain(
    'example.com/last',
  );
});
