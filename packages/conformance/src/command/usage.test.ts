import { readFileSync } from 'node:fs';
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
  [['init', '--from', '.'], 'cannot be read'],
  [['init', '--', 'no-such-command'], 'was not found'],
])('%j exits 2 with advice and no stack trace', async (words, advice) => {
  const { code, stdout, stderr } = await project().run(...words);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toContain(advice);
  expect(stderr).not.toMatch(/^\s+at /m);
});
