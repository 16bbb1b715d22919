import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { bin, project } from '../command/test/project.js';
import { capped } from './test/capped.js';

const servers = Object.fromEntries(Array.from({ length: 101 }, (_, index) => [`s${index}`, { command: 'node' }]));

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
