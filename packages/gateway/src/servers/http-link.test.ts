import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { refusalIn } from '../../test/clients.js';
import { reads, site } from '../../test/harness.js';

const events = { 'content-type': 'text/event-stream' };
const resultOf = (id, result) => JSON.stringify({ jsonrpc: '2.0', id, result }, null, 1);

/** A server whose one tool answers as `respond` does. */
async function connectedTo(respond, modern = false) {
  const calls = [];
  const server = createServer(async (request, response) => {
    if (request.headers['last-event-id'] === 'half') {
      return response.writeHead(200, events).end(`${resultOf(calls[0], { content: [] }).replace(/^/gm, 'data: ')}\n\n`);
    }
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    if (method === 'server/discover' && !modern) return response.writeHead(400).end();
    if (method === 'tools/call') return respond(response, (calls.push(id), id));
    const tools = [{ name: 'pay', inputSchema: {} }];
    response.end(
      resultOf(id, {
        protocolVersion: '2025-11-25',
        supportedVersions: ['2026-07-28'],
        capabilities: { tools: {} },
        tools,
      }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const web = { url: `http://127.0.0.1:${server.address().port}/mcp` };
  return { calls, ...(await site({ servers: { web }, tools: reads('pay') }).connect()) };
}

it.each([
  ['empty data', 'data:\n'],
  ['no data', ''],
])('takes up a stream that closed after an id with %s, without sending the call again', async (_name, data) => {
  const { call, calls } = await connectedTo((response) =>
    response.writeHead(200, events).end(`id: half\nretry: 1\n${data}\n`),
  );
  expect(await call('pay')).toEqual({ content: [] });
  expect(calls).toHaveLength(1);
});

it.each([
  ['drops the connection', (response) => response.destroy(), 'could not be reached'],
  ['ends its stream early', (response) => response.writeHead(200, events).end(), 'without a result'],
  ['refuses us', (response) => response.writeHead(401).end(), 'check its "headers"'],
  [
    'redirects to another origin',
    (response) => response.writeHead(307, { location: `http://localhost:${response.socket.localPort}/mcp` }).end(),
    '307',
  ],
  [
    'sends an endless event',
    (response) => response.writeHead(200, events).write(`data: ${'x'.repeat(33 * 1024 * 1024)}`),
    '32 MiB',
  ],
])('fails a call, once, if the server %s', async (_name, respond, message) => {
  const { call, calls, toolNames } = await connectedTo(respond);
  expect(refusalIn(await call('pay'))).toContain(message);
  expect([await toolNames(), calls.length]).toEqual([['pay'], 1]);
});

it('does not take a kind of result that it does not know for a finished call', async () => {
  const { call } = await connectedTo((response, id) => response.end(resultOf(id, { resultType: 'task' })), true);
  expect(refusalIn(await call('pay'))).toContain('may have taken effect');
});
