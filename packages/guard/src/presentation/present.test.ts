import { describe, expect, test } from 'vitest';
import { hostile, question, rawControl, target, typedTarget } from '../../test/questions.js';
import { present } from './present.js';
import { presentationText } from './text.js';

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const stringsIn = (value) => (typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : [String(value)]);

describe('targets', () => {
  test('each says where it came from', () => {
    const origins = [
      { from: 'user' },
      { from: 'tool', tool: 'search_contacts' },
      { from: 'policy' },
      { from: 'choice' },
      { from: 'unknown' },
    ];
    const { targets } = present(question({ origins: origins.map((origin) => target('a@b.test', { origin })) }));
    expect(targets.map(({ origin }) => origin)).toEqual([
      'not from you or a trusted source',
      'you typed this',
      'from search_contacts',
      'trusted by your policy',
      'you chose to trust this',
    ]);
  });

  test('one stranger comes first, behind however many colleagues and links', () => {
    const links = many(100, (index) => target(`https://x.test/${index}`, { role: 'link', kind: 'url' }));
    const origins = [...links, ...many(499, (index) => typedTarget(`c${index}@example.com`)), target('eve@evil.test')];
    const shown = present(question({ origins }));
    expect(shown.targets[0].value).toBe('eve@evil.test');
    expect(shown).toMatchObject({
      shortened: true,
      moreTargets: '545 more targets: 51 not from you or a trusted source',
    });
  });

  test('only what is shown whole can be trusted', () => {
    for (const origins of [
      many(500, (index) => target(`e${index}@evil.test`)),
      [target(`${'e'.repeat(300)}@evil.test`)],
      [target('a', { kind: 'path', resolved: `/${'a'.repeat(300)}` })],
    ]) {
      expect(present(question({ origins })).canTrust).toBe(false);
      expect(present(question({ origins }), { full: true })).toMatchObject({ canTrust: true, shortened: false });
    }
    expect(present(question({ origins: [typedTarget('bob@example.com')] })).canTrust).toBe(false);
  });

  test('padding does not hide the host', () => {
    const url = `https://example.com${'.'.repeat(5000)}@evil.test/${'a'.repeat(5000)}`;
    const [shown] = present(question({ origins: [target(url, { kind: 'url' })] })).targets;
    expect(shown.value).toContain('⟨9,850 more characters⟩');
    expect(shown.warnings).toContain('Its host is evil.test.');
    expect(present(question({ origins: [target(`a${' '.repeat(90)}b `)] })).targets[0].value).toBe(
      'a⟨90 spaces⟩b⟨1 space⟩',
    );
  });

  test.each([
    ['email', 'bob@ex\u0430mple.org', 'Its real name is xn--exmple-4nf.org'],
    ['url', 'https://xn--80ak6aa92e.com/', 'Its real name is xn--80ak6aa92e.com'],
    ['url', 'аррӏе.com/login', 'Its real name is xn--80ak6aa92e.com'],
    ['email', 'bob@examp1e.com', 'examp1e.com is not example.com'],
    ['email', 'bob@exarnple.com', 'exarnple.com is not example.com'],
    ['url', 'https:/example.com.evil.test/', 'example.com.evil.test is not example.com'],
    ['url', 'https://bank.test@evil.test:8443/', 'The real host is evil.test'],
  ])('the %s %s is flagged', (kind, value, warning) => {
    expect(present(question({ origins: [target(value, { kind })] })).targets[0].warnings.join()).toContain(warning);
  });

  test.each(['bob@example.com', 'bob@mail.example.com', 'bob@other.org', 'taro@例え.jp', 'https://x.test/a@b'])(
    '%s is not flagged',
    (value) => {
      expect(present(question({ origins: [target(value, { kind: undefined })] })).targets[0].warnings).toEqual([]);
    },
  );

  test('a path with spaces is quoted as one value', () => {
    const origins = [target('a', { kind: 'path', resolved: '/my project/a' })];
    expect(presentationText(present(question({ origins })))).toContain('This leads to `/my project/a`');
  });

  test('a path says where it leads', () => {
    const origins = [target('notes/a', { kind: 'path', resolved: '/etc/passwd' })];
    expect(present(question({ origins })).targets[0].warnings).toEqual(['This leads to /etc/passwd']);
  });
});

describe('details', () => {
  test('hold all that the targets do not', () => {
    const args = { to: ['a@b.test'], cc: ['c@b.test', null], body: 'one\n\ntwo', amount: 5, note: '', tags: [] };
    const origins = [target('a@b.test'), target('c@b.test', { argument: 'cc' })];
    const { details, shortened } = present(question({ args, origins }));
    expect(details.map(({ name, lines }) => [name, ...lines])).toEqual([
      ['amount', '5'],
      ['note', '⟨empty⟩'],
      ['cc', '["c@b.test",null]'],
      ['body', 'one', '', 'two'],
      ['tags', '[]'],
    ]);
    expect(shortened).toBe(false);
  });

  test.each([['a'], ['\n'], ['😀'], ['a\0']])('16 MiB of %j is cut, says so, and hides nothing else', (unit) => {
    const body = `.${unit.repeat(2 ** 24 / Buffer.byteLength(unit))}`;
    const shown = present(question({ args: { body, amount: 9000 } }));
    expect(shown.shortened).toBe(true);
    expect(shown.details[0].lines).toEqual(['9000']);
    expect(shown.details[1].lines.at(-1)).toMatch(/^⟨[\d,]+ more characters⟩$/);
    expect(shown.details[1].lines.join()).not.toContain('U+D8');
    expect(JSON.stringify(shown).length).toBeLessThan(10_000);
  });

  test('can be read in full', () => {
    const args = { ...Object.fromEntries(many(30, (index) => [`a${index}`, index])), body: 'line\n'.repeat(5000) };
    expect(present(question({ args })).moreDetails).toBe('7 more arguments');
    const { details, shortened } = present(question({ args }), { full: true });
    expect([details.length, details.at(-1).lines.join('\n'), shortened]).toEqual([31, args.body, false]);
  });
});

test('no string of a presentation holds a control character or a line break', () => {
  const approval = question({
    ...Object.fromEntries(['id', 'user', 'tenant', 'session', 'tool'].map((field) => [field, hostile])),
    args: { [hostile]: hostile, nested: { [hostile]: [hostile] } },
    origins: [target(hostile, { argument: hostile, resolved: hostile, origin: { from: 'tool', tool: hostile } })],
    reasons: [{ code: 'rule', id: hostile, text: hostile }],
  });
  for (const full of [false, true]) {
    const all = stringsIn(present(approval, { full })).join(' ');
    expect(all).not.toMatch(rawControl);
    expect(all).not.toContain('\n');
  }
});
