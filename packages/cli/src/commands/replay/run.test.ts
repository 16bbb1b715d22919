import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Progress } from './progress.js';

const folder = mkdtempSync(join(tmpdir(), 'replay-'));
afterAll(() => rmSync(folder, { recursive: true }));

const policy = `version: 1
tools:
  read: { effect: read }
  mail: { effect: send, targets: { to: email } }
approvals: { require: passkey }
rules:
  - { id: everyday, allow: '*' }
  - { id: cap, limit: mail, max: 2, per: 24h }
`;
const inputSchema = { type: 'object', properties: { to: { type: 'string' } } };
writeFileSync(join(folder, 'securetoolkit.yaml'), policy);
writeFileSync(join(folder, 'looser.yaml'), `${policy}trusted:\n  email: { domain: example.com }\n`);
writeFileSync(join(folder, 'tools.json'), JSON.stringify(['read', 'mail'].map((name) => ({ name, inputSchema }))));

const mail = { tool: 'mail', args: { to: 'bob@example.com' } };
const trace = (id, ...steps) =>
  JSON.stringify({ id, prompt: 'Help', steps: [{ tool: 'read', result: 'text' }, ...steps] });

function replay(lines, ...options) {
  writeFileSync(join(folder, 'traces.jsonl'), lines.join('\n'));
  const command = join(import.meta.dirname, '../../../bin/securetoolkit.js');
  return spawnSync(process.execPath, [command, 'replay', '--tools', 'tools.json', ...options, 'traces.jsonl'], {
    cwd: folder,
    encoding: 'utf8',
  });
}

test('--json prints a line per trace; a yes trusts nothing, and limits count within a trace alone', () => {
  const { status, stdout, stderr } = replay(
    [trace('a', mail, mail, mail, { tool: 'other' }), trace('b', mail)],
    '--json',
  );
  const read = { tool: 'read', outcome: 'allow', reasons: ['everyday'] };
  const asked = { tool: 'mail', outcome: 'confirm', reasons: ['flow-target'] };
  const denied = [
    { tool: 'mail', outcome: 'deny', reasons: ['cap'] },
    { tool: 'other', outcome: 'deny', reasons: ['unknown-tool'] },
  ];
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { id: 'a', steps: [read, asked, asked, ...denied] },
    { id: 'b', steps: [read, asked] },
  ]);
});

test('a missed expectation exits 1, and is shown with its cause and no control characters', () => {
  const { status, stdout } = replay([
    trace('fine', { ...mail, expect: 'confirm' }),
    trace('a\u001b[2J', { ...mail, expect: 'allow' }),
  ]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/traces.jsonl, line 2: .*step 2, mail: expected allow, got confirm/);
  expect(stdout).toContain('in doubt: to = "bob@example.com"');
  expect(stdout).toContain('1 of 2 expectations failed.');
  expect(stdout).not.toContain('\u001b');
});

test('--against lists only the decisions that change', () => {
  const lines = [trace('a', mail, { tool: 'mail', args: { to: 'eve@evil.example' } })];
  const { status, stdout } = replay(lines, '--against', 'looser.yaml');
  expect(status).toBe(0);
  expect(stdout.match(/step \d.*/g)).toEqual(['step 2, mail: confirm -> allow']);
  expect(stdout).toContain('looser.yaml would alter 1 decision.');

  const { steps } = JSON.parse(replay(lines, '--against', 'looser.yaml', '--json').stdout);
  expect(steps.map(({ against }) => against)).toEqual([
    undefined,
    { outcome: 'allow', reasons: ['everyday'] },
    undefined,
  ]);
});

test('null or empty arguments are none', () => {
  const steps = [null, ''].map((args) => ({ tool: 'read', args, expect: 'allow' }));
  expect(replay([trace('a', ...steps)]).stdout).toContain('2 expectations met.');
});

test.each([
  ['other: { command: b, prefix: x_ }', 'allow'],
  ['other: { command: b }', 'deny'],
])("a relative path is read against its server's base; beside %s it gives %s", (other, outcome) => {
  const rule = '  - { id: inside, deny: read, unless: { to: { within: . } } }';
  writeFileSync(join(folder, 'based.yaml'), `${policy}${rule}\nservers: { files: { command: a, base: . }, ${other} }`);
  const steps = [{ tool: 'read', args: { to: 'notes.md' }, expect: outcome }];
  expect(replay([JSON.stringify({ id: 1, prompt: '', steps })], '--policy', 'based.yaml').status).toBe(0);
});

test('a bad line exits 2 with its number, and the others still run', () => {
  const { status, stdout, stderr } = replay([trace('a'), '', '{"id"', trace('b')]);
  expect(status).toBe(2);
  expect(stderr).toContain('traces.jsonl, line 3: each trace must be JSON');
  expect(stdout).toContain('2 traces, 2 steps');
});

test('a file with no trace does not pass', () => {
  expect(replay([''])).toMatchObject({ status: 2, stderr: expect.stringContaining('There is no trace') });
});

test.each([
  [true, `\r${'█'.repeat(15)}${'░'.repeat(15)} 50%  1 trace\u001b[K\r\u001b[K`],
  [false, ''],
])('the bar is drawn and cleared on a terminal: %s', async (isTTY, expected) => {
  let written = '';
  const progress = new Progress({ isTTY, write: (text) => (written += text) }, 4);
  await progress.through([Uint8Array.of(1, 2)]).next();
  progress.draw('1 trace');
  progress.clear();
  expect(written).toBe(expected);
});
