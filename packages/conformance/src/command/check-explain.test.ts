import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, tool } from './test/project.js';

const tools = [tool('read', { path: 'string' }), tool('mail', { to: 'string', body: 'string' }), tool('spare')];
const policy = `version: 1
tools:
  read: { effect: read }
  mail: { effect: send, targets: { to: email }, content: [body] }
trusted:
  email: { domain: example.com }
rules:
  - { id: everyday, allow: '*' }
  - { id: no-rivals, deny: mail, when: { to: { domain: rival.example } } }
`;

function office(text = policy) {
  const place = project();
  place.write('securetoolkit.yaml', text);
  place.write('tools.json', tools);
  return place;
}

test('check reports errors of shape and against the tools together, each at its place', async () => {
  const { run } = office(policy.replace('effect: read', 'effect: raed').replace('when: { to', 'when: { too'));
  const [text, json] = await Promise.all([
    run('check', '--tools', 'tools.json'),
    run('check', '--tools', 'tools.json', '--json'),
  ]);
  expect(text.code).toBe(1);
  expect(text.stderr).toMatch(
    /^securetoolkit.yaml:3:19: .*"read"\?\nsecuretoolkit.yaml:9:42: .*Did you mean "to"\?\n$/,
  );
  expect(json.code).toBe(1);
  expect(JSON.parse(json.stdout)).toMatchObject({
    ok: false,
    errors: [
      { line: 3, column: 19 },
      { line: 9, column: 42 },
    ],
  });
});

test.each([['version: 1\ntools: [\n'], ['version: 1\ntools:\nrules:\nservers: 3\n'], ['version: 1\n']])(
  'check exits 1 for %j',
  async (text) => {
    expect(await office(text).run('check')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^securetoolkit.yaml:\d+:\d+: /),
    });
  },
);

test("check uses a command's real tools, and says what it could not check", async () => {
  const { run, server, write } = office();
  const { command, args } = server('office', tools);
  write('broken.yaml', `${policy}servers:\n  gone: { command: ./absent }\n`);
  const [real, alone, broken, missing] = await Promise.all([
    run('check', '--', command, ...args),
    run('check'),
    run('check', '--policy', 'broken.yaml'),
    run('check', '--policy', 'absent.yaml'),
  ]);
  expect(real).toEqual({
    code: 0,
    stderr: '',
    stdout: 'Not listed, so denied and hidden: spare.\nsecuretoolkit.yaml has no errors: 2 tools and 2 rules.\n',
  });
  expect(alone).toMatchObject({ code: 0, stderr: expect.stringContaining('arguments of 2 tools were not checked') });
  expect(broken).toMatchObject({ code: 2, stderr: expect.stringContaining('"./absent" was not found') });
  expect(missing).toMatchObject({ code: 2, stderr: expect.stringContaining('no such policy file') });
});

test('explain shows each rule with its line, the origins and the outcome, and writes nothing', async () => {
  const { run, folder, home } = office();
  const explain = (name, args, ...more) => run('explain', name, JSON.stringify(args), '--tools', 'tools.json', ...more);
  const outcome = async (...call) => JSON.parse((await explain(...call, '--json')).stdout);
  const state = join(home, 'state');
  const [denied, ...outcomes] = await Promise.all([
    explain('mail', { to: 'eve@rival.example' }),
    outcome('mail', { to: 'ada@example.com' }),
    outcome('mail', { to: 'ada@example.com' }, '--private'),
    outcome('mail', { to: 'bob@partner.example' }, '--said', 'Write to bob@partner.example'),
    outcome('read', { path: join(state, 'key') }, '--state', state),
  ]);
  expect(denied.code).toBe(0);
  expect(denied.stdout).toMatch(
    /deny +no-rivals +applies \(to\) +securetoolkit.yaml:9\n[^]*eve@rival.example +not trusted\n\ndeny: /,
  );
  expect(outcomes).toMatchObject([
    { outcome: 'allow', origins: [{ origin: { from: 'policy' } }] },
    { outcome: 'confirm', reasons: [{ id: 'flow-private' }] },
    { outcome: 'allow', origins: [{ origin: { from: 'user' } }] },
    { outcome: 'deny', reasons: [{ code: 'protected-path' }] },
  ]);
  expect([...readdirSync(folder), ...readdirSync(home)]).toEqual(['securetoolkit.yaml', 'tools.json']);
});

test('explain suggests a tool, and refuses what is not JSON', async () => {
  const { run } = office();
  const [misspelt, unquoted] = await Promise.all([run('explain', 'mial'), run('explain', 'mail', '{to: ada}')]);
  expect(misspelt.stdout).toMatch(/Did you mean "mail"\?\n\ndeny: /);
  expect(unquoted).toMatchObject({ code: 2, stderr: expect.stringContaining('single quotes') });
});
