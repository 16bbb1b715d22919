import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { checkPolicy, createGuard, memoryStore } from '../index.js';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'paths é [1] ')));
const project = join(root, 'project');
mkdirSync(join(project, 'secrets'), { recursive: true });
symlinkSync(root, join(project, 'out'));
symlinkSync('secrets', join(project, 'alias'));
afterAll(() => rmSync(root, { recursive: true }));

const text = { type: 'string' };
const tools = [{ name: 'open', inputSchema: { type: 'object', properties: { path: text, branch: text } } }];
const at = (path) => `${project}/${path}`;

function policyOf(rule, { targets, base } = {}) {
  return {
    version: 1,
    ...(base && { base }),
    tools: { open: { effect: 'read', ...(targets && { targets }) } },
    rules: [{ id: 'rule', ...rule }, ...(rule.deny ? [{ id: 'all', allow: '*' }] : [])],
    source: { file: at('policy.yaml'), locate: () => undefined },
  };
}

async function allowed(rule, options, values, name = 'path') {
  const guard = await createGuard({ policy: policyOf(rule, options), tools, store: memoryStore() });
  const session = await guard.session({ id: 'chat', user: 'ada' });
  const outcomes = await Promise.all(values.map((value) => session.explain({ tool: 'open', args: { [name]: value } })));
  return values.filter((_, index) => outcomes[index].outcome === 'allow');
}

describe.each([
  ['a path target', { targets: { path: 'path' }, base: '.' }],
  ['an argument that is no target', { base: '.' }],
])('a rule on %s', (_, options) => {
  const secrets = [at('secrets/x'), 'secrets/x', 'alias/x', 'out/project/secrets/x', at('SECRETS/x'), at('secrets/x ')];

  it.each([
    [{ glob: '~/.ssh/**' }, [join(homedir(), '.ssh/key'), '~/.ssh/key']],
    [{ glob: 'secrets/**' }, secrets],
    [{ glob: './secrets/*' }, secrets],
    [{ glob: 'alias/*' }, secrets],
    [{ equals: './secrets/x' }, secrets],
    [{ matches: '(?i)/secrets/x' }, secrets],
    [{ glob: '.env' }, ['.env', at('.env'), at('deep/.env'), '/elsewhere/.ENV']],
    [{ in: ['.env', 'id_rsa'] }, [at('.env'), '/elsewhere/id_rsa']],
    [{ glob: '*.pem' }, ['a.pem', at('deep/a.pem')]],
  ])('denies every spelling of %j, and nothing else', async (path, denied) => {
    const others = ['notes/x', at('secrets-old/x'), at('a.env'), at('a.pem/x')];
    expect(await allowed({ deny: 'open', when: { path } }, options, [...denied, ...others])).toEqual(others);
  });

  it.each([
    { deny: 'open', unless: { path: { glob: './**' } } },
    { allow: 'open', when: { path: { glob: `${project.replace(/[[\]]/g, '\\$&')}/**` } } },
    { allow: 'open', when: { path: { matches: '/project/.' } } },
  ])('lets no link lead out of %j', async (rule) => {
    const inside = [at('a'), 'b/c', 'alias/x'];
    expect(await allowed(rule, options, [...inside, at('out/z'), 'out/z', at('out/z '), '../z'])).toEqual(inside);
  });

  it("allows a bare name only in the policy's folder", async () => {
    const rule = { allow: 'open', when: { path: { glob: '*.md' } } };
    expect(await allowed(rule, options, ['a.md', at('a.md'), 'deep/a.md', '/a.md'])).toEqual(['a.md', at('a.md')]);
  });
});

it.each([
  [{}, ['docs/a']],
  [{ base: 'secrets' }, ['docs/a']],
  [{ targets: { path: 'key' } }, ['docs/a']],
  [{ targets: { path: 'path' } }, []],
])('reads a relative name as text unless it is declared a path: %j', async (options, expected) => {
  const rule = { allow: 'open', when: { path: { glob: 'docs/**' } } };
  expect(await allowed(rule, options, ['docs/a', 'src/a', 'docs/../a'])).toEqual(expected);
});

it('leaves other text alone', async () => {
  const rule = { deny: 'open', when: { branch: { glob: 'main' } } };
  expect(await allowed(rule, { base: '.' }, ['main', 'fix/main'], 'branch')).toEqual(['fix/main']);
});

it('reads a web URL as text under a glob that could be of paths', async () => {
  const rule = { deny: 'open', when: { path: { glob: '**/admin/**' } } };
  const urls = ['https://example.com/help/a', 'https://example.com/admin/a', 'file:///help/a'];
  expect(await allowed(rule, { base: '.' }, urls)).toEqual(urls.slice(0, 1));
});

const reportOn = (path) =>
  checkPolicy(policyOf({ deny: 'open', when: { path } }, { targets: { path: 'path' } }), tools);

it.each([
  [{ glob: '!**/*.md' }, 'cannot be negated'],
  [{ glob: '**/*.@(pem|key)' }, 'has a group'],
  [{ glob: '**/*.(pem|key)' }, 'has a group'],
  [{ glob: 'key{1..3}' }, 'range or class'],
  [{ glob: 'key[[:digit:]]' }, 'range or class'],
  [{ glob: 'secrets/' }, 'Add **'],
  [{ glob: '{~/.ssh,~/.aws}/**' }, 'after a wildcard'],
  [{ glob: '*/../x' }, 'after a wildcard'],
  [{ glob: 'a', equals: 'a' }, 'only one of'],
  [{ equals: '*.pem' }, 'is a glob'],
  [{ matches: '/secret/i' }, 'between slashes'],
  [{ matches: '/^secret/' }, 'between slashes'],
])('refuses %j at load', (path, message) => {
  expect(reportOn(path).errors.map((error) => error.message)).toEqual([expect.stringContaining(message)]);
});

it('warns of a pattern that may be between slashes, and takes the escaped forms', () => {
  expect(reportOn({ matches: '/secret/' }).warnings).toHaveLength(1);
  for (const path of [{ matches: '\\/app/ui' }, { glob: ['**/\\!a', '**/*\\(1).pdf', '**/a (1).pdf', '../a/.*/b'] }])
    expect(reportOn(path)).toEqual({ errors: [], warnings: [] });
});
