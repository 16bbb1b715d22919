import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from './test/project.js';

const reference = readFileSync(new URL('../../../../docs/commands.md', import.meta.url), 'utf8');

test('every command has an example in its help, and it and its options are in the reference', async () => {
  const { run } = project();
  const visited = [];
  async function visit(...words) {
    const { code, stdout } = await run(...words, '--help');
    visited.push(words.join(' '));
    expect(code).toBe(0);
    expect(stdout).toContain(`Example:\n  securetoolkit ${words.join(' ')}`);
    for (const [, option] of stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)) expect(reference).toContain(option);
    const commands = /^Commands:\n((?:.+\n)+)/m.exec(stdout)?.[1].match(/(?<=^ {2})(?!help)\w+/gm) ?? [];
    for (const command of commands) expect(reference).toContain([...words, command].join(' '));
    await Promise.all(commands.map((command) => visit(...words, command)));
  }
  await visit();
  expect(visited).toEqual(expect.arrayContaining(['demo', 'proxy', 'audit verify']));
});

test.each([
  [['chekc'], 'Did you mean check?'],
  [['check', '--tool', 'x'], 'Did you mean --tools?'],
  [['check', 'other.yaml'], '--policy'],
  [['explain'], "missing required argument 'tool'"],
  [['init'], '--from'],
  [['init', '--from', '.'], 'This is a folder'],
  [['init', '--force', '--policy', '.', '--', 'node'], 'is a folder'],
  [['audit', 'verfy'], 'verify, prune'],
  [['approvals', 'lst'], 'list, show'],
  [['approvals', '--port', '8000'], '--web'],
  [['audit', '--store', 'state'], '--state'],
  [['audit', 'prune', '--before', '1d', '--policy', 'mail.yaml'], 'takes no --policy'],
  [['init', '--', 'no-such-command'], 'was not found'],
])('%j exits 2 with advice and no stack trace', async (words, advice) => {
  const { code, stdout, stderr } = await project().run(...words);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toContain(advice);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('one --policy and --state serve every command, and a mistyped state folder is named, not made', async () => {
  const { run, write, server, folder } = project();
  write('p.yaml', { version: 1, servers: { a: server('a', []) }, tools: {}, rules: [] });
  write('traces.jsonl', '{"id": 1, "prompt": "", "steps": []}');
  const commands = [['check'], ['pin'], ['replay', '--tools', 'a.tools.json', 'traces.jsonl'], ['approvals', 'list']];
  const results = await Promise.all([
    ...commands.map((words) => run(...words, '--policy', 'p.yaml', '--state', 'typo', '--json')),
    run('audit', 'verify', '--policy', 'p.yaml'),
  ]);
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0]);
  expect(results[3].stderr).toContain('no state folder at typo');
  expect(existsSync(`${folder}/typo`)).toBe(false);
});
