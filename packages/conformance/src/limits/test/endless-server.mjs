// An MCP server whose one tool never answers. Given any argument, its list of tools never ends.
import process from 'node:process';
import { createInterface } from 'node:readline';

const tool = { name: 'wait', inputSchema: { type: 'object' } };
const endless = process.argv.length > 2;
const capabilities = { tools: {}, resources: { subscribe: true } };
const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities,
    serverInfo: { name: 'endless', version: '1' },
  }),
  'tools/list': (_, id) => (endless ? { tools: Array(20_000).fill(tool), nextCursor: String(id) } : { tools: [tool] }),
  'resources/subscribe': () => ({}),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || method === 'tools/call') continue;
  const answer = methods[method]
    ? { result: methods[method](params, id) }
    : { error: { code: -32601, message: 'Unknown' } };
  process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...answer })}\n`);
}
