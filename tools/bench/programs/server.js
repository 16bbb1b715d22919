// The least that an MCP server can be, so that a round trip shows the cost of what stands before it.
// Usage: node server.js TOOLS.json
import { readFileSync } from 'node:fs';
import { argv, stdin, stdout } from 'node:process';
import { readLines } from './lines.js';

const tools = JSON.parse(readFileSync(argv[2], 'utf8'));
const serverInfo = { name: 'bench', version: '1' };
const methods = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo }),
  'tools/list': () => ({ tools }),
  'tools/call': (call) => ({ content: [{ type: 'text', text: `Sent to ${call.arguments.to}.` }] }),
};

readLines(stdin, (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const answer =
    method in methods ? { result: methods[method](params) } : { error: { code: -32601, message: 'Method not found' } };
  stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...answer })}\n`);
});
