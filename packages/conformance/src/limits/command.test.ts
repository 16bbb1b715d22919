import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { bin, project } from '../command/test/project.js';
import { capped } from './test/capped.js';

const servers = Object.fromEntries(Array.from({ length: 101 }, (_, index) => [`s${index}`, { command: 'node' }]));

test('a policy of 50,000 rules loads in a heap of 512 MB', { timeout: 120_000 }, async () => {
  const { folder, env, write } = project();
  const rules = Array.from({ length: 50_000 }, (_, index) => `  - { id: r${index}, allow: t }\n`);
  write('securetoolkit.yaml', `version: 1\ntools: { t: { effect: read } }\nrules:\n${rules.join('')}`);
  const tools = write('tools.json', [{ name: 't', inputSchema: { type: 'object' } }]);
  const child = capped([bin, 'check', '--tools', tools], { cwd: folder, env }, 512);
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
});

test.each([
  ['at most 1,000,000 values', ['check', '--tools'], () => `[${'0,'.repeat(8_000_000)}0]`],
  ['at most 100 servers', ['init', '--force', '--from'], () => ({ mcpServers: servers })],
])('a file can hold %s', { timeout: 120_000 }, async (cause, words, content) => {
  const { folder, env, write } = project();
  write('securetoolkit.yaml', { version: 1, tools: {}, rules: [] });
  const child = capped([bin, ...words, write('file.json', content())], { cwd: folder, env });
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(cause) });
});
