import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { checkPolicy, describeProblem, policyJsonSchema, PolicyError } from '@securetoolkit/guard';
import { afterAll, describe, expect, it } from 'vitest';
import { officeTools } from '../../guard/test/office-tools.js';
import { loadPolicy, loadUncheckedPolicy, parsePolicy } from './index.js';

const head = 'version: 1\ntools:\n  send_money: { effect: send }\n';
const withRule = (rule: string) => `${head}rules:\n  - ${rule}\n`;
const withTest = (test: string) => withRule(`{ id: r, deny: send_money, when: { amount: { ${test} } } }`);
const withServer = (entry: string) => `${head}rules: []\nservers:\n  a: ${entry}\n`;
const parse = (text: string) => parsePolicy(text, 'p.yaml');
const dataOf = (text: string) => ({ ...parse(text), source: undefined });

describe('the traps of YAML', () => {
  it.each([
    [withRule('{ id: r, allow: * }'), /^p.yaml:5:\d+: .*Put a glob in quotes/],
    [withRule('id: r\n    allow: *_money'), /^p.yaml:6:12: .*Put a glob in quotes/],
    [withRule('id: r\n    allow: *'), /^p.yaml:6:\d+: .*Put a glob in quotes/],
    [withRule('{ id: r, allow: “*” }'), /curly quotes/],
    [withRule('id: r\n\tallow: x'), /^p.yaml:6:1: .*tab/],
    [withRule('id: r\n    allow: send_money\n    allow: x'), /^p.yaml:7:5: .*twice; the first is on line 6/],
    [withRule('id: r\n    allow: send_money\n    when:'), /^p.yaml:7:5: "when" has no value/],
    [withRule('id: r\n    limit: send_money\n    per: 1h\n    max: 1,000'), /^p.yaml:8:10: .*thousands separator/],
    [withRule('{ id: r, limit: send_money, max: 1, per: 60 }'), /Give a unit/],
    [withTest('above: 1,000'), /^p.yaml:5:57: .*thousands separator/],
    [withTest('in: [1,000]'), /starts with a zero/],
    [withTest('equals: 0123'), /0123 starts with a zero/],
    [withTest('equals: 1e3'), /reads 1e3 as the number 1000/],
    [withTest('equals: +4420'), /in quotes/],
    [withTest('equals: 12345678901234567890'), /too large to be exact/],
    [withTest('below: .inf'), /not a finite number/],
    [withTest('above: 1, optional: no'), /true or false, not the text "no"/],
    [withTest('matches: "\\d"'), /single quotes/],
    [withTest('glob: !secret'), /as a tag/],
    [withServer('{ command: x, env: { A: ${TOKEN} } }'), /^p.yaml:6:\d+: .*"\$\{NAME\}"/],
    [withServer('{ command: x, args: [${TOKEN}] }'), /"\$\{NAME\}"/],
    [`${head}rules: []\n---\nrules: []`, /one YAML document/],
    [`${head}rules: []\nsource: x`, /^p.yaml:5:1: Unknown key "source"/],
    [`${head}\u00a0\u00a0other: { effect: read }\nrules: []`, /^p.yaml:4:1: .*no-break/],
    ['```yaml\nversion: 1\n```', /Markdown fence/],
    ['version:\u00a01\nrules: []', /no-break/],
    ['version:\u00a01\n# Mail\n\ntools: {}', /^p.yaml:1:9: .*no-break/],
    ['# nothing yet\n', /^p.yaml:1:1: A policy is a mapping/],
    [`${head}rules: []\n] ] ]`, /^p.yaml:5:1: This is not valid YAML/],
    ['a: &a [*a]', /an alias holds itself/],
    [`a: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, /nested/],
    [
      Array.from(
        { length: 10 },
        (_, n) =>
          `k${n}: &k${n} [${Array(10)
            .fill(n ? `*k${n - 1}` : 'x')
            .join()}]`,
      ).join('\n'),
      /aliases expanded/,
    ],
  ])('names the cause in case %#', (text, message) => {
    expect(() => parse(text)).toThrow(PolicyError);
    expect(() => parse(text)).toThrow(message);
  });

  it('takes text as written where only text can stand', () => {
    const { servers } = parse(
      withServer(
        '\n    command: x\n    args: [--port, 8080, 007, 1.10, no]\n    env:\n      DEBUG: true\n      A: ${TOKEN}',
      ),
    );
    expect(servers).toEqual({
      a: { command: 'x', args: ['--port', '8080', '007', '1.10', 'no'], env: { DEBUG: 'true', A: '${TOKEN}' } },
    });
    expect(parse(withRule('{ id: 010, allow: send_money }')).rules[0]?.id).toBe('010');
  });

  it.each([
    ['above: 1e3', { above: 1000 }],
    ['equals: no', { equals: 'no' }],
    ['in: [100,200, 10.50, "0123", 2026-01-02]', { in: [100, 200, 10.5, '0123', '2026-01-02'] }],
  ])('reads %s, whatever version of YAML is declared', (test, condition) => {
    for (const directive of ['', '%YAML 1.1\n---\n'])
      expect(parse(directive + withTest(test)).rules[0]?.when).toEqual({ amount: condition });
  });

  it('expands aliases and merges', () => {
    const { tools } = parse(
      'version: 1\nrules: []\ntools:\n  a: &r { effect: read, private: true }\n  b: *r\n  c: { private: false, <<: *r }',
    );
    expect(tools).toEqual({ a: { effect: 'read', private: true }, b: tools.a, c: { effect: 'read', private: false } });
  });

  it('reads a byte order mark, CRLF and JSON as it reads the clean file', () => {
    const clean = withTest('above: 1');
    for (const text of [`\ufeff${clean.replaceAll('\n', '\r\n')}`, JSON.stringify(dataOf(clean), null, '\t')])
      expect(dataOf(text)).toEqual(dataOf(clean));
  });
});

describe('files', () => {
  const folder = mkdtempSync(join(tmpdir(), 'policy é '));
  const file = join(folder, 'p.yaml');
  afterAll(() => rmSync(folder, { recursive: true }));

  it('places a rule that names a field that does not exist', () => {
    const policy = parse(withRule('id: r\n    deny: send_money\n    when:\n      amonut: { above: 1 }'));
    expect(policy.source?.file).toBe(resolve('p.yaml'));
    expect(checkPolicy(policy, officeTools).errors.map(describeProblem)).toEqual([
      'p.yaml:8:7: The tool "send_money" has no argument "amonut". Did you mean "amount"?',
    ]);
  });

  it('reports every error in the order of the file', async () => {
    writeFileSync(
      file,
      withRule(
        '{ id: z, deny: send_money, when: { recipient: { above: 1 } } }\n  - { id: b, allow: sendmoney }\n  - { id: a, alow: x }',
      ),
    );
    const { errors } = checkPolicy(await loadUncheckedPolicy(file), officeTools);
    expect(errors.map(({ place }) => [place?.line, place?.column])).toEqual([
      [5, 53],
      [6, 21],
      [7, 14],
    ]);
    await expect(loadPolicy(file)).rejects.toHaveProperty('problems.length', 2);
  });

  it.each([
    [Buffer.from(`\ufeff${head}`, 'utf16le'), 'yaml:1: This is not UTF-8'],
    [Buffer.from(head, 'utf16le'), 'yaml:1: This is not UTF-8'],
    [Buffer.from(`${head}# é\n`, 'latin1'), 'yaml:4: This is not UTF-8'],
    [Buffer.alloc(4 * 1024 * 1024 + 1, '#'), 'at most 4 MiB'],
  ])('refuses unusable bytes in case %#', async (bytes, message) => {
    writeFileSync(file, bytes);
    await expect(loadPolicy(file)).rejects.toThrow(message);
  });

  it('names a missing file and a folder', async () => {
    await expect(loadPolicy(join(folder, 'none.yaml'))).rejects.toThrow('none.yaml: There is no such policy file');
    await expect(loadPolicy(folder)).rejects.toThrow('This is a folder');
  });
});

it('takes only a bare << for a merge', () => {
  const text = 'version: 1\nrules: []\ntools:\n  a: &read { effect: read }\n  "<<": { <<: *read }\n';
  expect(parse(text).tools).toEqual({ a: { effect: 'read' }, '<<': { effect: 'read' } });
});

it('publishes the current JSON Schema (after a build, "npm run schema" in this package writes it)', () => {
  expect(JSON.parse(readFileSync(new URL('../policy.schema.json', import.meta.url), 'utf8'))).toEqual(
    policyJsonSchema(),
  );
});

it('loads every example of the policy reference', () => {
  const page = readFileSync(new URL('../../../docs/policy.md', import.meta.url), 'utf8');
  const examples = [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text!);
  expect(examples.length).toBeGreaterThan(0);
  for (const text of examples) expect(checkPolicy(parse(text), officeTools)).toEqual({ errors: [], warnings: [] });
});
