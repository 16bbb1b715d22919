// An SDK server that hands tool requests to an SDK client, and checks nothing. It serves while its server boots.
// Usage: node sdk-relay.js COMMAND...
import { argv, exit, stdin } from 'node:process';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Server } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const identity = { name: 'relay', version: '1' };
const client = new Client(identity);
const connected = client.connect(new StdioClientTransport({ command: argv[2], args: argv.slice(3) }));

const server = new Server(identity, { capabilities: { tools: {} } });
for (const method of ['tools/list', 'tools/call'])
  server.setRequestHandler(method, ({ params }) => connected.then(() => client.request({ method, params })));
await server.connect(new StdioServerTransport());
stdin.on('end', () => client.close().then(() => exit()));
