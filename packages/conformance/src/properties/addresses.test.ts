import { posix, win32 } from 'node:path';
import { parse as legacyParse } from 'node:url';
import { compileCondition, parseEmail, parseUrl, type Condition } from '@securetoolkit/policy';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';

const options = { seed: 20_270_102, numRuns: 10_000 };

/** A well-formed text with up to three pieces spliced in, so that most cases lie near the line between yes and no. */
function near(texts: string[], pieces: string[]) {
  const piece = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom(...pieces) },
    fc.string({ unit: 'binary', maxLength: 1 }),
  );
  const edits = fc.array(fc.tuple(fc.nat(60), fc.nat(1), piece), { maxLength: 3 });
  return fc
    .tuple(fc.constantFrom(...texts), edits)
    .map(([text, made]) =>
      made.reduce(
        (edited, [at, cut, added]) =>
          edited.slice(0, at % (edited.length + 1)) + added + edited.slice((at % (edited.length + 1)) + cut),
        text,
      ),
    );
}

/** Whenever the condition is sure, every reading agrees; and it is sure each way often enough for that to mean something. */
function agrees(
  condition: Condition,
  texts: fc.Arbitrary<string>,
  readings: (text: string) => boolean[],
  sureOf = ['yes', 'no'],
) {
  const test = compileCondition(condition);
  const counts = { yes: 0, no: 0, doubt: 0 };
  fc.assert(
    fc.property(texts, (text) => {
      const truth = test(text);
      counts[truth]++;
      return !sureOf.includes(truth) || readings(text).every((reading) => reading === (truth === 'yes'));
    }),
    options,
  );
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(300);
}

const urls = near(
  ['https://a.example.com/x?y#z', 'a.example.com:8443/x', 'https://evil.test/a.example.com', 'https://a.example.com/'],
  [
    '@',
    '\\',
    '/',
    '//',
    ':',
    '?',
    '#',
    '.',
    '..',
    '%2e',
    '%2f',
    '\t',
    '\n',
    ' ',
    ';',
    ',',
    '。',
    'ß',
    'é',
    '\u00ad',
    '[',
    ']',
    'evil.test',
    'A',
    '0',
  ],
);

function hostsOf(text: string) {
  const absolute = /^[a-z]+:\/\//i.test(text) ? text : `https://${text}`;
  const byTheRfc = /^[^:/?#]+:\/\/(?:[^/?#]*@)?([^:/?#]*)/.exec(absolute)?.[1]?.toLowerCase();
  const hosts = [
    URL.parse(absolute)?.hostname,
    URL.canParse(absolute) ? legacyParse(absolute).hostname : undefined,
    byTheRfc,
  ];
  return hosts.flatMap((host) => host?.replace(/\.$/, '') ?? []);
}

it('is sure of a host only where three URL parsers agree', () => {
  agrees({ host: '*.example.com' }, urls, (text) => hostsOf(text).map((host) => host.endsWith('.example.com')));
});

it('lets no other host through a glob', () => {
  agrees(
    { glob: 'https://*.example.com/**' },
    urls,
    (text) => hostsOf(text).map((host) => host.endsWith('.example.com')),
    ['yes'],
  );
});

const emails = near(
  ['ada@example.com', 'Ada <ada@example.com>', 'eve@evil.test'],
  ['@', ',', ';', ' ', '<', '>', '"', '(', ')', '\\', '%', '!', ':', '\r\n', '.', 'eve@evil.test', 'é', 'A', '+'],
);

it('is sure of a mail domain only where there is one recipient, however the text is split', () => {
  agrees({ domain: 'example.com' }, emails, (text) => {
    const ours = (domain = '') => /^example\.com\.?>?$/i.test(domain);
    return [
      ours(text.split('@')[1]),
      ours(text.split('@').at(-1)),
      ...text.split(/[,;\r\n]/).map((part) => ours(part.split('@')[1])),
    ];
  });
});

it('gives normal forms that are their own normal form', () => {
  fc.assert(
    fc.property(urls, emails, (url, email) => {
      const [parsedUrl, parsedEmail] = [parseUrl(url), parseEmail(email)];
      if (parsedUrl) expect(parseUrl(parsedUrl.href)).toEqual(parsedUrl);
      if (parsedEmail) expect(parseEmail(parsedEmail.address)).toEqual(parsedEmail);
    }),
    options,
  );
});

const pathPieces = ['/', '\\', '..', '/../', '\\..\\', '.', '/./', '-secret', '\0', ' ', ':', 'S', 'é'];

it.each([
  ['POSIX', posix, '/srv/share'],
  ['Windows', win32, 'C:\\srv\\share'],
])('is sure of a %s path only where Node agrees', (_name, style, folder) => {
  agrees({ within: folder }, near([folder, style.join(folder, 'a', 'b')], pathPieces), (text) => {
    const way = style.relative(folder, text);
    return [way.split(style.sep)[0] !== '..' && !(style.isAbsolute(way) && way === style.resolve(text))];
  });
});

it('lets no path out of its folder through a glob', () => {
  const inside = (text: string) =>
    [text, text.replaceAll('\\', '/')].map((path) => `${posix.normalize(path)}/`.startsWith('/srv/share/'));
  agrees({ glob: '/srv/share/**' }, near(['/srv/share/a/b'], pathPieces), inside, ['yes']);
});
