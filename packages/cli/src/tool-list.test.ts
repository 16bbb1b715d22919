import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../store-sqlite/test/folder.js';
import { readToolList } from './tool-list.js';

const tool = '{ "name": "read", "description": "Café", "inputSchema": { "type": "object" }, "base": "/" }';

function read(content) {
  const file = join(temporaryFolder(), 'tools.json');
  writeFileSync(file, content);
  return readToolList(file);
}

test.each([
  `[${tool}]`,
  `{ "tools": [${tool}] }`,
  `{ "jsonrpc": "2.0", "id": 1, "result": { "tools": [${tool}] } }`,
  `\uFEFF// Saved today\r\n\r\n[\r\n${tool}, /* the only one */\r\n]\r\n`,
])('%j is one tool', async (content) => {
  expect(await read(content)).toEqual([{ name: 'read', description: 'Café', inputSchema: { type: 'object' } }]);
});

test.each([
  ['a missing comma', `[\r\n${tool}\r\n${tool}]`, 'tools.json:3:1: A comma is missing'],
  ['no name', `[\n${tool},\n  null]`, 'tools.json:3:3: A tool must be an object with a "name"'],
  ['another format', '[\n{ "name": "a", "parameters": {} }]', /tools.json:2:1: .*Rename "parameters"/],
  ['an error', '{ "jsonrpc": "2.0", "error": { "code": 1 } }', 'This answer is an error'],
  ['no list', 'null', 'tools.json:1:1: This must be a list'],
  ['nothing', ' \n', 'The file is empty'],
  ['UTF-16', Buffer.from('\uFEFF[]', 'utf16le'), 'Save it as UTF-8'],
  ['deep nesting', '['.repeat(200_000), 'tools.json:1:257: This is nested more than 256 deep'],
  ['a fence', '```json\n[]\n```', 'tools.json:1:1: This is a Markdown fence'],
  ['a no-break space', '[\n\u00a0 {}]', 'tools.json:2:1: This is a no-break'],
  ['Windows-1252', Buffer.from(`[\n${tool}]`, 'latin1'), 'tools.json:2: This is not UTF-8'],
  ['great size', ' '.repeat(17 * 1024 * 1024), 'at most 16 MiB'],
])('%s gets its cause', async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
