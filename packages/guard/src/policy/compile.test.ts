import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { evaluatePolicy } from '@securetoolkit/policy';
import { bindResolvedPaths } from '@securetoolkit/requests';
import { afterAll, describe, expect, it } from 'vitest';
import { buildInput } from '../../../evaluation-input/test/inputs.js';
import { requestOf } from '../../../requests/test/fixtures.js';
import { officeTools } from '../../test/office-tools.js';
import type { Person } from '../approvals/approval.js';
import { resolvePath } from '../paths/resolve.js';
import { subjectId, tenantId } from '../session/names.js';
import { compilePolicy } from './compile.js';
import type { CompiledPolicy } from './compiled.js';
import { PolicyError, type Policy, type Rule } from './index.js';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'policy é ')));
for (const name of ['share', 'share-secret']) mkdirSync(join(root, name));
symlinkSync('share', join(root, 'link'));
afterAll(() => rmSync(root, { recursive: true }));

const base: Policy = {
  version: 1,
  base: '.',
  tools: {
    read_text_file: { effect: 'read' },
    write_file: { effect: 'write', targets: { path: 'path' } },
    send_email: { effect: 'send', targets: { to: 'email' } },
    send_money: { effect: 'send', targets: { recipient: 'account' } },
  },
  rules: [],
  source: {
    file: join(root, 'policy.yaml'),
    locate: (path) => ({ file: 'policy.yaml', line: Number(path[1]) + 1, column: 1 }),
  },
};
const compile = (change: Partial<Policy>) => compilePolicy({ ...base, ...change }, officeTools);
const ada = { user: 'ada@example.com' };

function inputOf(policy: CompiledPolicy, name: string, args: Record<string, unknown>, person: Person = ada) {
  const tool = policy.tools.get(name)!;
  const paths = tool.pathFields
    .map((field) => String(args[field.name]))
    .map((path) => [path, resolvePath(path, tool.base)] as const);
  return buildInput({
    request: bindResolvedPaths(requestOf(args, tool.reference), paths),
    context: { subject: subjectId(person.user), tenant: tenantId(person.tenant) },
  });
}

function decide(compiled: CompiledPolicy, name: string, args: Record<string, unknown>, person: Person = ada) {
  const policy = compiled.forPerson(person);
  return evaluatePolicy(policy.snapshot, inputOf(policy, name, args, person));
}

it.each(['./share', 'link/'])('allows the folder %s and not a neighbour whose name starts alike', (within) => {
  const policy = compile({ rules: [{ id: 'shared', allow: 'read_text_file', when: { path: { within } } }] });
  const paths = ['share/x', join(root, 'share'), 'link/x', 'share-secret/x', 'share/../share-secret/x'];
  expect(paths.map((path) => decide(policy, 'read_text_file', { path }).outcome)).toEqual([
    'allow',
    'allow',
    'allow',
    'deny',
    'deny',
  ]);
});

it('maps any ids to protocol identifiers and back', () => {
  const ids = ['Große Zahlung!', 'große zahlung', '支払い', 'flow-target', 'x'.repeat(200)];
  const policy = compile({ rules: ids.map((id) => ({ id, deny: '*' })) });
  const written = decide(policy, 'send_money', {}).reasons.map((id) => policy.rules.get(id));
  expect(written).toEqual(
    expect.arrayContaining(ids.map((id, index) => ({ id, place: expect.objectContaining({ line: index + 1 }) }))),
  );
});

it('adds flow protection as an obligation', () => {
  const policy = compile({ rules: [{ id: 'all', allow: '*' }] });
  expect({ ...decide(policy, 'send_money', { recipient: 'x' }) }).toMatchObject({
    outcome: 'allow',
    obligations: ['requireConfirmation'],
  });
  expect(decide(policy, 'read_text_file', {}).obligations).toEqual([]);
});

it('counts a call in doubt towards a limit, which allows nothing', () => {
  const policy = compile({
    rules: [
      {
        id: 'cap',
        limit: 'send_money',
        sum: 'amount',
        max: 10,
        per: '2h',
        unless: { recipient: { equals: 'savings' } },
      },
    ],
  });
  const [limit] = policy.tools.get('send_money')!.limits;
  expect(limit).toMatchObject({ id: 'cap', max: 10, seconds: 7200, sum: { path: ['amount'] } });
  expect(
    [{ recipient: 'savings' }, { recipient: 'x' }, {}].map((args) =>
      limit!.applies(inputOf(policy, 'send_money', args)),
    ),
  ).toEqual([false, true, true]);
  expect(decide(policy, 'send_money', { recipient: 'savings' }).outcome).toBe('deny');
});

describe('names', () => {
  const people = [{ ...ada, tenant: 'acme' }, { user: 'eve@evil.test' }, { user: 'guest' }];
  const all: Rule = { id: 'all', allow: '*' };

  it.each<[Omit<Rule, 'id'>, boolean[]]>([
    [{ allow: '*', when: { $user: { in: ['ada@example.com', 'guest'] } } }, [true, false, true]],
    [{ deny: '*', when: { $user: { equals: 'Ada@example.com' } } }, [false, true, true]],
    [{ allow: '*', when: { $user: { equals: 'Ada@example.com' } } }, [false, false, false]],
    [{ deny: '*', unless: { $tenant: { equals: 'acme' } } }, [true, false, false]],
    [{ allow: '*', when: { $user: { domain: 'example.com' } } }, [true, false, false]],
    [{ deny: '*', when: { $user: { domain: 'evil.test' } } }, [true, false, false]],
    [{ deny: '*', when: { $user: { glob: 'gue*' } } }, [true, true, false]],
    [{ allow: 'send_email', when: { to: { equals: '$user' } } }, [true, false, false]],
    [{ allow: 'send_email', when: { subject: { equals: '$tenant' } } }, [false, false, false]],
  ])('%j', (rule, allowed) => {
    const policy = compile({ rules: [{ id: 'r', ...rule }, ...(rule.deny ? [all] : [])] });
    expect(
      people.map((person) => decide(policy, 'send_email', { to: [ada.user], subject: '' }, person).outcome === 'allow'),
    ).toEqual(allowed);
  });

  it('compiles once for all unless real names are read, and then allows nothing without a person', () => {
    const shared = compile({ rules: [{ ...all, when: { $user: { equals: 'ada' } } }] });
    expect(shared.forPerson(ada)).toBe(shared);
    const personal = compile({ rules: [all], trusted: { email: { equals: '$user' } } });
    expect(evaluatePolicy(personal.snapshot, inputOf(personal, 'read_text_file', {})).outcome).toBe('deny');
    expect(people.map((person) => personal.forPerson(person).trusts('email', 'ADA@example.com'))).toEqual([
      true,
      false,
      false,
    ]);
  });
});

describe('trusted', () => {
  const { trusts } = compile({
    trusted: {
      email: [{ domain: 'example.com' }, { equals: 'Bob@Partner.test' }],
      url: { in: ['Example.com/a'] },
      account: { equals: 'CH93' },
      path: [
        { within: ['share', 'share/.config'] },
        { glob: ['link/.github/*.yml', 'out/**'] },
        { equals: '.env.example' },
      ],
    },
  });

  it.each<[string, string, boolean]>([
    ['email', 'a@example.com', true],
    ['email', 'bob@partner.test', true],
    ['email', 'e@evil.test,a@example.com', false],
    ['url', 'https://example.com/a', true],
    ['url', 'http://example.com/a', false],
    ['account', 'CH93', true],
    ['account', 'ch93', false],
    ['other', 'CH93', false],
  ])('%s %s: %s', (kind, value, trusted) => expect(trusts(kind, value)).toBe(trusted));

  it.each([
    ['share/a/b.md', true],
    ['share/.config/a', true],
    ['share/.github/ci.yml', true],
    ['out/a/b', true],
    ['.env.example', true],
    ['share/.git/hooks/x', false],
    ['share/a/.env', false],
    ['share/.config/.x', false],
    ['out/.git/x', false],
    ['share-secret/x', false],
  ])('path %s: %s', (path, trusted) => expect(trusts('path', join(root, path))).toBe(trusted));
});

it('means the same whatever the layout, and something else after any change', () => {
  const first: Rule = { id: 'a', allow: ['send_email', 'send_money'] };
  const second: Rule = { id: 'b', deny: 'write_file', unless: { path: { within: 'share' } } };
  const { meaning } = compile({ rules: [first, second] });
  const tools = Object.fromEntries(Object.entries(base.tools).reverse());
  expect(
    compile({
      tools,
      rules: [
        { ...second, unless: { path: { within: ['./share/'] } } },
        { id: 'a', allow: 'send_*' },
      ],
    }).meaning,
  ).toBe(meaning);
  const changes: Partial<Policy>[] = [
    { rules: [first, { ...second, unless: { path: { within: '.' } } }] },
    { tools: { ...tools, read_text_file: { effect: 'read', private: true } } },
    { trusted: { email: { domain: 'example.com' } } },
    { approvals: { require: 'passkey' } },
    { base: 'share' },
  ];
  for (const change of changes) expect(compile({ rules: [first, second], ...change }).meaning).not.toBe(meaning);
});

it('disables a missing or broken tool alone where tools may change, and otherwise refuses', () => {
  const offered = [
    ...officeTools.filter(({ name }) => name.startsWith('send')),
    { name: 'write_file', inputSchema: { type: 'objekt' } },
  ];
  const policy = { ...base, rules: [{ id: 'all', allow: '*' }] };
  const compiled = compilePolicy(policy, offered, { toolsMayChange: true, eager: true });
  expect([[...compiled.tools.keys()], compiled.warnings.length]).toEqual([['send_email', 'send_money'], 2]);
  expect(() => compilePolicy(policy, offered)).toThrow(PolicyError);
  expect(() => compilePolicy(policy, [...officeTools, ...officeTools])).toThrow('Two tools are named');
});

it('reads a glob as one even if a tool has that name, and an escaped one as the name', () => {
  const names = ['*', 'read', 'get[0]'];
  const covered = (deny: string) =>
    compilePolicy(
      {
        version: 1,
        tools: Object.fromEntries(names.map((name) => [name, { effect: 'read' }])),
        rules: [{ id: 'r', deny }],
      },
      names.map((name) => ({ name, inputSchema: { type: 'object' } })),
    ).snapshot.rules.find(({ effect }) => effect === 'deny')?.tools;
  expect(['*', '\\*', 'get[0]'].map(covered)).toEqual([['*', 'get[0]', 'read'], ['*'], ['get[0]']]);
});
