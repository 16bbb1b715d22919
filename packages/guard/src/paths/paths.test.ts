import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { memoryStore } from '@securetoolkit/guard';
import { afterAll, describe, expect, it } from 'vitest';
import { approve, office, summary } from '../../test/office.js';
import { resolvePath } from './resolve.js';

const top = realpathSync(mkdtempSync(join(tmpdir(), 'paths ')));
const at = (...parts) => join(top, ...parts);
afterAll(() => rmSync(top, { recursive: true }));
for (const folder of ['project/notes', 'outside/deep', 'state']) mkdirSync(at(folder), { recursive: true });
for (const file of ['project/securetoolkit.yaml', 'state/key']) writeFileSync(at(file), '');
const links = {
  out: '../outside/deep',
  dangling: '../outside/new',
  loop: 'loop',
  keys: '../state',
  'e\u0301': '../outside',
};
for (const [name, target] of Object.entries(links)) symlinkSync(target, at('project', name));

describe('resolvePath', () => {
  it.each([
    ['notes/../notes/new/file.txt', at('project/notes/new/file.txt')],
    ['out/new.txt', at('outside/deep/new.txt')],
    ['dangling', at('outside/new')],
    ['out/../notes', null],
    ['loop', null],
    ['\u00e9/file', null],
    ['securetoolkit.yaml/below', null],
    ...['', '~/file', ' notes', '"notes"', 'file:///etc', 'a\\..\\b', 'a\0', 'a/'.repeat(3000)].map((path) => [
      path,
      null,
    ]),
  ])('reads %j', (written, resolved) => {
    expect(resolvePath(written, at('project'))).toBe(resolved);
  });

  it('has no answer for a relative path without a base', () => {
    expect(resolvePath('notes', undefined)).toBeNull();
  });
});

function project(base?: string, rules = []) {
  const tools = {
    read_file: { effect: 'read' },
    write_file: { effect: 'write', ask: 'never', content: ['content'] },
    move_file: { effect: 'write', ask: 'never' },
    copy: { effect: 'write', ask: 'never' },
    run: { effect: 'destructive', ask: 'never' },
    git_reset: { effect: 'destructive', ask: 'never' },
  };
  const source = { file: at('project/securetoolkit.yaml'), locate: () => undefined };
  return office({
    policy: { version: 1, tools, rules: [{ id: 'all', allow: '*' }, ...rules], source },
    tools: Object.keys(tools).map((name) => ({ name, base, inputSchema: { type: 'object' } })),
    store: memoryStore({ paths: [at('state')] }),
  });
}

describe.each([at('project'), undefined])("the guard's own files, with the base %s", (base) => {
  it.each([
    ['read_file', { path: at('state/key') }],
    ['read_file', { anything: { nested: ['../state/key'] } }],
    ['read_file', { path: 'keys/key' }],
    ['read_file', { url: pathToFileURL(at('state/key')).href }],
    ['read_file', { path: ` "${at('STATE')}"` }],
    ['git_reset', { command: `cat ${at('state/key')} | less` }],
    ['write_file', { path: 'securetoolkit.yaml' }],
    ['write_file', { path: 'notes/../SecureToolKit.lock' }],
    ['move_file', { source: at('project'), destination: at('elsewhere') }],
    ['move_file', { source: '..', destination: at('elsewhere') }],
    ['git_reset', { path: top }],
    ['move_file', { what: top }],
    ['read_file', { path: `${top}/${'./'.repeat(3000)}state/key` }],
    ['read_file', { anything: `${'../'.repeat(3000)}${at('state/key')}${' '.repeat(5000)}` }],
    ['write_file', { path: `${'notes/../'.repeat(1000)}securetoolkit.yaml` }],
    ['write_file', { files: { [at('project/securetoolkit.yaml')]: 'x' } }],
    ['copy', { source: at('outside/securetoolkit.yaml'), destination: at('project') }],
  ])('are out of reach of %s %j', async (tool, args) => {
    const { session, run } = await project(base);
    expect(summary(await session.call({ tool, args }, run))).toBe('denied: protected-path');
  });

  it.each([
    ['read_file', { path: 'securetoolkit.yaml' }],
    ['read_file', { path: top, query: 'state' }],
    ['write_file', { path: 'notes/a.md', content: 'securetoolkit.yaml' }],
    ['write_file', { path: at('state-of-the-art.md') }],
    ['move_file', { source: 'notes', destination: 'old-notes' }],
    ['git_reset', { repo_path: at('project') }],
    ['write_file', { path: 'a.js', old_string: '    //', new_string: '../' }],
    ['run', { command: 'ls', args: ['./'], directory: at('project') }],
    ['copy', { source: at('project'), destination: at('outside') }],
  ])('do not get in the way of %s %j', async (tool, args) => {
    const { session, run } = await project(base);
    expect(summary(await session.call({ tool, args }, run))).toBe('executed');
  });
});

it('voids an approval whose path has come to lead elsewhere', async () => {
  const rule = { id: 'ask', confirm: 'write_file', when: { path: { within: top } } };
  const { guard, session, ask, run } = await project(at('project'), [rule]);
  const id = await ask({ tool: 'write_file', args: { path: 'later/file' } });
  await guard.answer(id, approve);
  symlinkSync('../outside', at('project/later'));
  expect((await session.resume(id, run)).message).toContain('a path now leads somewhere else');
});
