import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { bin, project } from '../command/test/project.js';
import { capped } from './test/capped.js';

const server = fileURLToPath(new URL('test/endless-server.mjs', import.meta.url));

function gateway() {
  const { folder, env, write } = project();
  write('securetoolkit.yaml', {
    version: 1,
    servers: { one: { command: 'node', args: [server] } },
    pass: { resources: true },
    tools: { wait: { effect: 'read' } },
    rules: [{ id: 'all', allow: '*' }],
  });
  const child = capped([bin, 'proxy', '--store', 'memory'], { cwd: folder, env });
  child.stderr.resume();
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let id = 0;
  return {
    send: (method, params = '{}') =>
      child.stdin.write(`{"jsonrpc":"2.0","id":${++id},"method":"${method}","params":${params}}\n`),
    async answer() {
      for (;;) {
        const frame = JSON.parse((await lines.next()).value);
        if (!frame.method) return frame;
      }
    },
  };
}

test('one gateway in little memory refuses each excess, and goes on', { timeout: 120_000 }, async () => {
  const { send, answer } = gateway();
  const refusal = async () => (await answer()).error?.message;
  send('initialize', '{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}');
  await answer();

  send('ping', `{"a":${'['.repeat(1_000_000)}${']'.repeat(1_000_000)}}`);
  expect(await refusal()).toContain('512');

  for (let index = 0; index < 1024; index++) {
    send('resources/subscribe', `{"uri":"test:${index}"}`);
    expect(await refusal()).toBeUndefined();
  }
  send('resources/subscribe', '{"uri":"test:more"}');
  expect(await refusal()).toContain('At most 1024 resources');

  for (let index = 0; index <= 4096; index++) send('tools/call', '{"name":"wait"}');
  expect(await refusal()).toContain('At most 4096 requests');
});

test('a list of tools that never ends is given up', { timeout: 120_000 }, async () => {
  const { folder, env, write } = project();
  write('securetoolkit.yaml', { version: 1, tools: {}, rules: [] });
  const child = capped([bin, 'check', '--', 'node', server, 'endless'], { cwd: folder, env });
  expect(await text(child.stderr)).toContain('does not end');
});
