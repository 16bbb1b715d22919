import { describe, expect, it } from 'vitest';
import { failureOf } from '../../../foundation/test/failures.js';
import { compileCondition, compileNameGlob, type Condition } from '../index.js';

const cases: [Condition, { yes?: unknown[]; no?: unknown[]; doubt?: unknown[] }][] = [
  [{ equals: 5 }, { yes: [5, [5, [5]]], no: [6, [6, 7]], doubt: ['5', null, undefined, [], {}, [5, 6], [5, null]] }],
  [{ equals: false }, { yes: [false], no: [true], doubt: [0, 'false'] }],
  [
    { equals: 'a', optional: true },
    { yes: [null, undefined, [], ['a', null]], no: ['b', ['b', null]], doubt: [1] },
  ],
  [{ in: ['a', 1] }, { yes: ['a', 1], no: ['A', '1', 2], doubt: [true] }],
  [
    { equals: 'boss@example.com' },
    {
      no: ['ada@example.com', 'text'],
      doubt: ['Boss@Example.com', 'B <boss@example.com>', 'a@b.test,boss@example.com'],
    },
  ],
  [
    { in: ['https://example.com/a'] },
    { no: ['https://example.com/b'], doubt: ['EXAMPLE.com/b/../a', 'https://x@example.com/a'] },
  ],
  [
    { above: 1, atMost: 3 },
    { yes: [1.5, 3], no: [1, 3.1, [0, 4]], doubt: ['2', true, NaN, Infinity] },
  ],
  [
    { atLeast: 0, below: 3 },
    { yes: [0, -0], no: [3, -1] },
  ],
  [{ matches: '^ab+$' }, { yes: ['abb'], no: ['abb\n', 'x\nab', 'AB'], doubt: [1] }],
  [{ matches: '(?i)drop' }, { yes: ['please DROP it'], no: ['keep'] }],
  [{ matches: '^(a+)+$' }, { no: [`${'a'.repeat(50_000)}!`] }],
  [{ glob: '*a*a*a*a*a*a*a*a*a*b' }, { no: ['a'.repeat(50_000)] }],
  [
    { glob: 'docs/*.{md,txt}' },
    {
      yes: ['docs/a.md', 'docs/.a.txt'],
      no: ['docs/a/b.md', 'docs/axmd'],
      doubt: ['./docs//a.md', 'DOCS/a.md', 'docs\\a.md', 'x/../docs/a.md'],
    },
  ],
  [
    { glob: 'docs/**' },
    {
      yes: ['docs/a/b', 'docs/a..b'],
      no: ['docs2/a'],
      doubt: ['docs/../x', 'docs/%2e%2e/x', 'docs/..\\x', 'docs/..', 'docs/a\nb'],
    },
  ],
  [{ glob: '**/.env' }, { yes: ['.env', '/a/b/.env'], no: ['a.env'], doubt: ['a/.env/', 'a/.env/.'] }],
  [{ glob: 'rm *' }, { yes: ['rm a'], no: ['ls'], doubt: ['rm -rf /', 'rm a/b', 'rm a\nb'] }],
  [{ glob: ['v[0-9]?', '[!a-z]\\*'] }, { yes: ['v1é', '1*'], no: ['vxx', '1x', 'v1'] }],
  [
    { glob: '*@example.com' },
    {
      yes: ['ada@example.com'],
      no: ['a@example.com.evil.test'],
      doubt: ['eve@evil.test,ada@example.com', 'eve%evil.test@example.com'],
    },
  ],
  [
    { glob: 'https://*.example.com/**' },
    {
      yes: ['https://a.example.com/x/y?z'],
      no: ['https://evil.test/.example.com/', 'https://a.example.com.evil.test/'],
      doubt: [
        'https://evil.test?.example.com/',
        'https://evil.test#.example.com/',
        'https://evil.test\\.example.com/',
        'a.example.com',
        'https://a.example.com:443/',
        'https://a.example.com:8443/',
        'http://a.example.com/',
      ],
    },
  ],
  [
    { glob: 'https://example.com:*/**' },
    { yes: ['https://example.com:8443/'], doubt: ['https://example.com:x@evil.test/'] },
  ],
  [{ glob: 'a/**/b' }, { yes: ['a/b', 'a/x/y/b'], no: ['a/xb'] }],
  [{ glob: 'a**/b' }, { yes: ['a/b', 'ax/y/b'], no: ['ab'] }],
  [{ glob: '**/b' }, { doubt: ['../b'] }],
  [{ glob: 'a,b.c' }, { yes: ['a,b.c'], no: ['a', 'a,bxc'] }],
  [{ glob: '[ab]\\d' }, { yes: ['ad'], no: ['[d', 'Sd', 'a1', 'a\\'] }],
  [{ glob: '[a[^\\]' }, { yes: ['a', '[', '^', '\\'], no: ['b'] }],
  [{ glob: 'x/[!a]' }, { yes: ['x/b'], no: ['x/a', 'x//'] }],
  [{ glob: '**@example.com' }, { yes: ['ada@example.com'], doubt: ['eve,ada@example.com'] }],
  [{ glob: '/home/*@work' }, { yes: ['/home/a b@work'] }],
  [{ glob: '/srv/a' }, { no: ['/srv/a.', '/srv/.a', '/srv/a./'], doubt: ['/srv/./a', '/srv/a/'] }],
  [{ glob: 'a://b/c' }, { no: ['a://b/c/d'], doubt: ['A://b/c'] }],
  [{ glob: 'https://example.com/**' }, { doubt: ['https://example.com/a b', 'no url'] }],
  [{ glob: 'https://example.com{/a,/b}' }, { yes: ['https://example.com/a'] }],
  [{ glob: 'ws.*' }, { yes: ['ws.a b'] }],
  [{ glob: '/to/http://*' }, { yes: ['/to/http://a b'] }],
  [
    { glob: 'https://**.example.com' },
    { yes: ['https://a.b.example.com'], no: ['https://a.example.com/x'], doubt: ['https://a.example.com/'] },
  ],
  [
    { glob: '{http,https}://*.{example,test}.com/**' },
    { yes: ['http://a.test.com/x'], doubt: ['https://evil.test?.example.com/', 'a.test.com'] },
  ],
  [
    { glob: 'a*', matches: 'z$' },
    { yes: ['az'], no: ['a', 'z'] },
  ],
  [{ equals: true }, { doubt: [{}] }],
  [{ in: ['a@example.com', 'https://example.com/'] }, { doubt: ['A@example.com', 'EXAMPLE.com'] }],
  [{ equals: 'https://example.com/' }, { no: ['a b', 'a@ b'], doubt: ['a@example.com', 'a b/'] }],
  [{ in: ['a@example.com', 1] }, { no: ['a. b', 2], doubt: ['a@'] }],
  [{ host: ['*.example.com', '[2001:db8::1]'] }, { yes: ['[2001:db8::1]:65535'], doubt: ['a.example.com:65536'] }],
  [{ host: '192.0.2.1' }, { doubt: ['192.0.2.1.1', '192.0.2.256', '0xc0000201', '[::ffff:c000:201]'] }],
  [{ within: ['/a', '/b'] }, { yes: ['/a', '/b/c'], no: ['/ab'], doubt: ['a', '/a/../c', 1] }],
  [
    { host: ['example.com', '*.example.org', 'localhost:3000'] },
    {
      yes: ['EXAMPLE.com./x', 'http://example.com:8080', 'a.b.example.org', 'http://localhost:3000'],
      no: [
        'a.example.com',
        'example.org',
        'notexample.org',
        'example.com.evil.test',
        'evil.test/example.com',
        'http://localhost',
      ],
      doubt: ['https://example.com@evil.test'],
    },
  ],
  [
    { domain: 'Example.com' },
    { yes: ['ada@example.COM'], no: ['a@sub.example.com', 'a@notexample.com'], doubt: ['example.com'] },
  ],
];

describe.each(cases)('%j', (condition, expected) => {
  it.each(Object.entries(expected))('gives %s', (truth, values) => {
    const test = compileCondition(condition);
    expect(values.filter((value) => test(value) !== truth)).toEqual([]);
  });
});

it('excuses an absent optional field, but not a wrong type on the way to it', () => {
  const test = compileCondition({ equals: 'ada', optional: true }, 'items.owner');
  expect(test({ items: [{ owner: 'ada' }, {}] })).toBe('yes');
  expect(test({ items: [{ owner: 'ada' }, 'eve'] })).toBe('doubt');
});

it('tidies a path of any length', () => {
  expect(compileCondition({ glob: '/etc/*' })(`${'/'.repeat(16_000_000)}etc/x`)).toBe('doubt');
});

it('reads own keys only', () => {
  expect(compileCondition({ equals: 1, optional: true }, 'constructor')({})).toBe('yes');
  expect(compileCondition({ equals: 1 }, '__proto__')(JSON.parse('{"__proto__":1}'))).toBe('yes');
});

it.each([
  [{}, 'empty'],
  [{ optional: true }, 'empty'],
  [{ in: [] }, 'empty'],
  [{ host: '' }, 'empty'],
  [{ equal: 1 }, 'unknownField'],
  [{ equals: null }, 'malformed'],
  [{ above: 1, below: undefined }, 'malformed'],
  [{ above: NaN }, 'malformed'],
  [{ matches: '(?=a)' }, 'invalidOperand'],
  [{ matches: '[a-z]{1000}'.repeat(51) }, 'invalidOperand'],
  [{ as: 'path' }, 'empty'],
  [{ glob: 'a', as: 'text' }, 'unknownValue'],
  [{ equals: 1, optional: 1 }, 'unknownValue'],
  [{ matches: 1 }, 'malformed'],
  [{ in: 'a' }, 'malformed'],
  [{ glob: '[][a]' }, 'invalidOperand'],
  [{ glob: 'a[' }, 'invalidOperand'],
  [{ glob: 'a\\' }, 'invalidOperand'],
  [{ host: '[::1]/[::1]' }, 'invalidOperand'],
  [{ glob: '{a' }, 'invalidOperand'],
  [{ glob: 'a}{b' }, 'invalidOperand'],
  [{ glob: '[z-a]' }, 'invalidOperand'],
  [{ within: 'relative' }, 'invalidOperand'],
  [{ host: 'https://example.com' }, 'invalidOperand'],
  [{ domain: 'example.com:25' }, 'invalidOperand'],
])('refuses %j as %s', (condition, reason) => {
  expect(failureOf(() => compileCondition(condition as Condition))).toBe(`${reason}: condition`);
});

it('matches names with no separator and with case kept', () => {
  expect(['git/a.b', 'git/', 'Git/a', 'xgit/a'].filter(compileNameGlob('git*'))).toEqual(['git/a.b', 'git/']);
  expect(compileNameGlob('git**')('git/a')).toBe(true);
});
