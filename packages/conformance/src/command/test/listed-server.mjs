// An MCP server that lists the tools in a file and does nothing when one is called. Usage: FILE [anything...]
// With REPORT_FILE set, it first writes there what it was started with.
import { readFileSync, writeFileSync } from 'node:fs';
import process from 'node:process';
import { createInterface } from 'node:readline';

const [file, ...args] = process.argv.slice(2);
const { tools } = JSON.parse(readFileSync(file, 'utf8'));
if (process.env.REPORT_FILE) writeFileSync(process.env.REPORT_FILE, JSON.stringify({ args, env: process.env }));

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'listed', version: '1' },
  }),
  'tools/list': () => ({ tools }),
  'tools/call': ({ name }) => ({ content: [{ type: 'text', text: `Ran ${name}.` }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const answer = methods[method]
    ? { result: methods[method](params) }
    : { error: { code: -32601, message: 'Unknown method' } };
  if (id !== undefined) process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...answer })}\n`);
}
