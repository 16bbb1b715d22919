import { expect, test } from 'vitest';
import { classify } from './classify.js';

const text = { type: 'string' };
const readOnly = { readOnlyHint: true };
const tool = (name, properties = {}, annotations = undefined) => ({
  name,
  inputSchema: { type: 'object', properties },
  annotations,
});
const classified = (tools, args = []) => classify(tools, { command: 'server', args, folder: '/' }, '');

test.each([
  ['destructive', tool('get_weather')],
  ['read', tool('getWeather', { city: text }, readOnly)],
  ['destructive', tool('wipe_disk', {}, readOnly)],
  ['destructive', tool('get_and_send', {}, readOnly)],
  ['destructive', tool('query', { sql: text }, readOnly)],
  ['send', tool('search', { query: text }, { ...readOnly, openWorldHint: true })],
  ['send', tool('get_page', { pageUrl: text }, readOnly)],
  ['send', tool('get_page', { url: { type: 'number' } }, readOnly)],
  [
    'send',
    tool(
      'get_pages',
      { pages: { type: 'array', items: { properties: { at: { ...text, format: 'uri' } } } } },
      readOnly,
    ),
  ],
  ['destructive', tool('delete_page', { url: text })],
  ['destructive', tool('read_file', { path: text })],
])('without a preset, %s: %j', (effect, given) => {
  expect(classified([given])).toMatchObject({ preset: undefined, tools: [{ policy: { effect } }], unusable: [] });
});

test('a preset covers only the tools whose schema fits it', () => {
  const familiar = ['list_directory', 'get_file_info', 'directory_tree'].map((name) => tool(name, { path: text }));
  const strangers = [
    tool('read_file', { path: text, thenRun: text }),
    tool('read_text_file', { path: { type: 'number' } }),
    tool('read_media_file', { path: text }, { readOnlyHint: false }),
    tool('write_file', { file: text, content: text }),
  ];
  const { tools, rules } = classified([...familiar, ...strangers], ['/no/such/folder']);
  expect(tools.map(({ policy }) => policy.effect).join()).toBe(
    'read,read,read,destructive,destructive,destructive,destructive',
  );
  expect(rules.map(({ rule }) => rule)).toEqual([
    {
      id: 'outside-folders',
      deny: familiar.map(({ name }) => name),
      unless: { path: { within: ['/no/such/folder'] } },
    },
  ]);
});

test("a browser with the person's own logins reads private pages", () => {
  const tools = ['browser_snapshot', 'browser_close', 'browser_click'].map((name) => tool(name));
  expect(classified(tools).tools[0].policy.private).toBeUndefined();
  expect(classified(tools, ['--extension']).tools[0].policy.private).toBe(true);
});
