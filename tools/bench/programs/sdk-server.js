// A server that boots as most real ones do, by loading the SDK. Usage: node sdk-server.js TOOLS.json
import { readFileSync } from 'node:fs';
import { argv } from 'node:process';
import { Server } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const tools = JSON.parse(readFileSync(argv[2], 'utf8'));
const server = new Server({ name: 'bench', version: '1' }, { capabilities: { tools: {} } });
server.setRequestHandler('tools/list', () => ({ tools }));
await server.connect(new StdioServerTransport());
