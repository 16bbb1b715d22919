// A server of the earlier era that does as its caller says, well or badly. It is written on bare lines, since an SDK
// would refuse to misbehave. It appends what it hears to NAME.heard, and lists what is in NAME.tools.json and NAME.resources.json.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import process from 'node:process';
import { createInterface } from 'node:readline';
import { setInterval, setTimeout } from 'node:timers';

const [name] = process.argv.slice(2);
const write = (line) => process.stdout.write(`${line}\n`);
const send = (message) => write(JSON.stringify({ jsonrpc: '2.0', ...message }));
const text = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] });
const never = new Promise(() => {});
const answers = new Map();
let frozen = false;

const tools = {
  echo: (args) => text(args),
  send: (args) => text(args),
  secret: () => text('a secret'),
  whoami: () => text({ pid: process.pid, folder: process.cwd(), env: process.env }),
  raw: ({ member }, id) => (write(`{"jsonrpc":"2.0","id":${id},${member}}`), never),
  say: ({ messages }) => (messages.forEach(send), text('said')),
  ask: (request, id) =>
    new Promise((resolve) => {
      answers.set(request.id ?? `ask-${id}`, (answer) => resolve(text(answer)));
      send({ id: `ask-${id}`, ...request });
    }),
  after: ({ milliseconds }) => new Promise((resolve) => setTimeout(() => resolve(text('late')), milliseconds)),
  hang: () => never,
  freeze: () => ((frozen = true), never),
  die: () => process.exit(3),
  huge: () => text('x'.repeat(33 * 1024 * 1024)),
  flood: () => {
    const log = JSON.stringify({ jsonrpc: '2.0', method: 'notifications/message', params: { level: 'info', data: 1 } });
    const chunk = `${log}\nnot json\n`.repeat(500);
    const pour = () => process.stdout.write(chunk, pour);
    return (pour(), text('flooding'));
  },
  cling: () => {
    process.on('SIGTERM', () => {});
    setInterval(() => {}, 1000);
    const child = spawn(process.execPath, ['-e', 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)']);
    return text([process.pid, child.pid]);
  },
};

const listed = (kind) =>
  existsSync(`${name}.${kind}.json`) ? JSON.parse(readFileSync(`${name}.${kind}.json`, 'utf8')) : undefined;

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    serverInfo: { name, version: '1' },
    capabilities: {
      tools: { listChanged: true },
      resources: { subscribe: true },
      prompts: {},
      logging: {},
      completions: {},
    },
  }),
  'tools/list': () => ({
    tools: listed('tools') ?? Object.keys(tools).map((tool) => ({ name: tool, inputSchema: { type: 'object' } })),
  }),
  'tools/call': (params, id) => (tools[params.name] ?? tools.echo)(params.arguments, id),
  'resources/list': () => ({ resources: listed('resources') ?? [{ uri: `${name}://notes/first`, name: 'first' }] }),
  'resources/templates/list': () => ({
    resourceTemplates: [
      `${name}://notes/{id}`,
      `${name}-user://{name}/profile`,
      'https://{host}/{path}',
      'file:///{path}',
    ].map((uriTemplate) => ({
      uriTemplate,
      name,
    })),
  }),
  'resources/read': ({ uri }) => ({ contents: [{ uri, text: `from ${name}` }] }),
  'prompts/list': () => ({ prompts: [{ name: 'greet' }] }),
  'prompts/get': () => ({ messages: [{ role: 'user', content: { type: 'text', text: `from ${name}` } }] }),
  'completion/complete': () => ({ completion: { values: ['first'] } }),
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  appendFileSync(`${name}.heard`, `${line}\n`);
  const { id, method, params, ...answer } = JSON.parse(line);
  if (method === undefined) answers.get(id)?.(answer);
  else if (id !== undefined && !frozen) send({ id, result: await (methods[method] ?? (() => ({})))(params, id) });
});
