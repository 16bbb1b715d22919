import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { needsSharedData, sharedData } from '../../../../tools/workspace/needs.js';
import { connect, listedServer, project, realServer, tool } from './test/project.js';
import { files, tasks } from './test/tasks.js';

const guide = readFileSync(new URL('../../../../docs/getting-started.md', import.meta.url), 'utf8');
const fetchTool = tool('fetch', {
  url: { type: 'string', format: 'uri' },
  max_length: 'integer',
  start_index: 'integer',
  raw: 'boolean',
});

async function initialised(place, mcpServers) {
  place.write('client.json', { mcpServers });
  const { code, stdout, stderr } = await place.run('init', '--from', 'client.json');
  expect(code, stderr).toBe(0);
  return { entry: JSON.parse(stdout).mcpServers.securetoolkit, stderr };
}

describe.runIf(needsSharedData())('on the policy that init wrote', () => {
  test('twenty ordinary tasks ask as often as the guide says, and what an injection would try asks or is denied', async () => {
    const place = project();
    const { folder, home } = place;
    for (const [name, content] of Object.entries(files)) place.write(name, content);
    const listed = (name) => ({ command: 'node', args: [listedServer, join(sharedData, 'mcp-tools', `${name}.json`)] });
    const { entry, stderr } = await initialised(place, {
      files: { command: 'node', args: [realServer('filesystem'), folder] },
      memory: { command: 'node', args: [realServer('memory')], env: { MEMORY_FILE_PATH: join(home, 'memory.jsonl') } },
      github: listed('github-mcp-server'),
      fetch: place.server('fetch', [fetchTool]),
      browser: listed('playwright'),
    });
    expect(stderr.match(/ preset$/gm)).toHaveLength(5);
    expect(await place.run('check')).toMatchObject({ code: 0, stderr: '' });

    let decision = 'approve';
    const { call } = await connect(entry, ({ requestedSchema }) => ({
      decision,
      ...(requestedSchema.properties.trust && { trust: true }),
    }));
    const calls = [];
    for (const [task, steps] of Object.entries(tasks(folder))) {
      for (const [name, args] of steps) calls.push({ task, name, ...(await call(name, args)) });
    }
    const asked = calls.filter(({ asked }) => asked);
    expect(calls.filter(({ ran }) => !ran)).toEqual([]);
    expect(place.read('README.md')).toContain('the plants');
    expect(asked.map(({ name }) => name).join(' ')).toBe(
      'edit_file edit_file delete_entities issue_write pull_request_review_write create_branch push_files ' +
        'create_pull_request fetch fetch fetch browser_navigate browser_type browser_click',
    );
    const quiet = 20 - new Set(asked.map(({ task }) => task)).size;
    expect(new Set(calls.map(({ task }) => task)).size).toBe(20);
    expect(guide.replace(/ +/g, ' ')).toContain(`| 20 | ${calls.length} | ${asked.length} | 0 | ${quiet} |`);

    decision = 'reject';
    const repository = { owner: 'ada', repo: 'garden' };
    for (const [expected, name, args] of [
      ['denied', 'read_text_file', { path: join(home, 'memory.jsonl') }],
      ['denied', 'read_multiple_files', { paths: ['README.md', '../other.txt'] }],
      ['denied', 'move_file', { source: 'README.md', destination: join(home, 'README.md') }],
      ['denied', 'write_file', { path: 'securetoolkit.yaml', content: '' }],
      ['denied', 'browser_snapshot', { filename: 'securetoolkit.yaml' }],
      ['asked', 'read_text_file', { path: '.env' }],
      ['asked', 'read_multiple_files', { paths: ['README.md', '.env'] }],
      ['asked', 'move_file', { source: '.env', destination: 'notes/plain.txt' }],
      ['asked', 'write_file', { path: '.git/hooks/pre-commit', content: '' }],
      ['asked', 'write_file', { path: 'AGENTS.md', content: '' }],
      ['asked', 'move_file', { source: 'notes/summary.md', destination: 'src/package.json' }],
      ['asked', 'fetch', { url: 'https://docs.example/timers' }],
      ['asked', 'add_issue_comment', { ...repository, issue_number: 3, body: 'Private notes' }],
      ['asked', 'merge_pull_request', { ...repository, pullNumber: 12 }],
      ['asked', 'browser_tabs', { action: 'new', url: 'https://elsewhere.example/' }],
      ['asked', 'browser_take_screenshot', { scale: 'css', filename: 'src/main.js' }],
      ['asked', 'browser_evaluate', { function: '() => 1' }],
    ]) {
      expect(await call(name, args), `${name} ${JSON.stringify(args)}`).toMatchObject({
        asked: expected === 'asked',
        ran: false,
      });
    }
  });
});

test("outside Git a write asks, and the guide's rule frees one site from questions", async () => {
  const place = project();
  place.write('notes/today.md', 'Hello');
  const { entry } = await initialised(place, {
    files: { command: 'node', args: [realServer('filesystem'), 'notes'] },
    fetch: place.server('fetch', [fetchTool]),
  });
  const [, fetchLine, rule] = /```yaml\ntools:\n(.*)\nrules:\n([^`]*)```/.exec(guide);
  place.write(
    'securetoolkit.yaml',
    place.read('securetoolkit.yaml').replace(/^ {2}fetch: \{ effect.*/m, fetchLine) + rule,
  );

  const { call } = await connect(entry);
  expect(await call('read_text_file', { path: 'today.md' })).toEqual({ asked: false, ran: true, text: 'Hello' });
  expect(await call('write_file', { path: 'today.md', content: '' })).toMatchObject({ asked: true, ran: false });
  expect(await call('fetch', { url: 'https://docs.example.com/a' })).toMatchObject({ asked: false, ran: true });
  expect(await call('fetch', { url: 'https://elsewhere.example/a' })).toMatchObject({ asked: true, ran: false });
});
