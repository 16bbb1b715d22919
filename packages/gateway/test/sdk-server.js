// A well-behaved server on the official SDK, for either era and either transport. Its `test_` names are those that
// @modelcontextprotocol/conformance calls. Run as a program, it serves stdio in the era that its argument names.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import process from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';
import { localhostHostValidation, NodeStreamableHTTPServerTransport, toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, inputRequired, ProtocolError, Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const words = (text) => ({ type: 'text', text });
const said = (value) => ({ content: [words(JSON.stringify(value))] });
const image = { type: 'image', mimeType: 'image/png', data: 'iVBORw0KGgo=' };
const embedded = (uri) => ({ type: 'resource', resource: { uri, mimeType: 'text/plain', text: 'Embedded.' } });
const titled = ['a', 'b'].map((value) => ({ const: value, title: value.toUpperCase() }));
const string = { type: 'string' };

/** Asks once, and gives back the answer. */
const asking =
  (method, params) =>
  (args, { mcpReq }) =>
    mcpReq.inputResponses?.only === undefined
      ? inputRequired({ inputRequests: { only: { method, params: params(args) } }, requestState: 'kept' })
      : said(mcpReq.inputResponses.only);
const form = (properties) =>
  asking('elicitation/create', ({ message = 'Choose.' }) => ({
    message,
    requestedSchema: { type: 'object', properties },
  }));

const schemas = {
  json_schema_2020_12_tool: {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    type: 'object',
    $defs: { address: { type: 'object', properties: { street: string, city: string } } },
    properties: { name: string, address: { $ref: '#/$defs/address' } },
    additionalProperties: false,
  },
  routed: { type: 'object', properties: { region: { ...string, 'x-mcp-header': 'Region' } } },
};

function toolsOf(state, announce) {
  const thrice =
    (step) =>
    async (_args, { mcpReq }) => {
      for (const count of [0, 50, 100]) await step(mcpReq, count).then(() => sleep(10));
      return said('done');
    };
  return {
    test_simple_text: () => said('simple'),
    test_image_content: () => ({ content: [image] }),
    test_audio_content: () => ({ content: [{ type: 'audio', mimeType: 'audio/wav', data: 'UklGRg==' }] }),
    test_embedded_resource: () => ({ content: [embedded('test://embedded')] }),
    test_multiple_content_types: () => ({ content: [words('Three kinds.'), image, embedded('test://mixed')] }),
    test_error_handling: () => ({ ...said('It failed.'), isError: true }),
    test_tool_with_logging: thrice((request, count) => request.log(count === 0 ? 'info' : 'warning', `at ${count}`)),
    test_tool_with_progress: thrice(({ notify, _meta }, progress) =>
      notify({
        method: 'notifications/progress',
        params: { progressToken: _meta.progressToken, progress, total: 100 },
      }),
    ),
    test_sampling: asking('sampling/createMessage', ({ prompt }) => ({
      messages: [{ role: 'user', content: words(prompt) }],
      maxTokens: 9,
    })),
    test_elicitation: form({ username: string, email: string }),
    test_elicitation_sep1034_defaults: form({
      name: { ...string, default: 'John Doe' },
      age: { type: 'integer', default: 30 },
      score: { type: 'number', default: 95.5 },
      status: { ...string, enum: ['active', 'inactive', 'pending'], default: 'active' },
      verified: { type: 'boolean', default: true },
    }),
    test_elicitation_sep1330_enums: form({
      untitledSingle: { ...string, enum: ['option1', 'option2', 'option3'] },
      titledSingle: { ...string, oneOf: [{ const: 'value1', title: 'One' }, ...titled] },
      legacyEnum: { ...string, enum: ['opt1', 'opt2'], enumNames: ['One', 'Two'] },
      untitledMulti: { type: 'array', items: { ...string, enum: ['option1', 'option2', 'option3'] } },
      titledMulti: {
        type: 'array',
        items: {
          anyOf: [
            { const: 'value1', title: 'One' },
            { const: 'value2', title: 'Two' },
          ],
        },
      },
    }),
    json_schema_2020_12_tool: said,
    routed: said,
    roots: asking('roots/list', () => ({})),
    structured: (_args, { mcpReq }) => ({
      content: [],
      structuredContent: { sum: 3 },
      _meta: { heard: mcpReq._meta?.trace },
    }),
    refuse: () => Promise.reject(new ProtocolError(-32050, 'Out of stock.', { left: 0 })),
    wait: async (_args, { mcpReq }) => {
      state.waits.push('started');
      await once(mcpReq.signal, 'abort');
      state.waits.push('cancelled');
      return said('cancelled');
    },
    waits: () => said(state.waits),
    grow: async () => {
      state.grown = true;
      await announce();
      return said('grown');
    },
    ...(state.grown && { grown: () => said('new') }),
  };
}

export const toolNames = Object.keys(toolsOf({ grown: true }));

const prompts = {
  test_simple_prompt: () => [words('Simple.')],
  test_prompt_with_arguments: ({ arg1, arg2 }) => [words(`${arg1} and ${arg2}`)],
  test_prompt_with_embedded_resource: ({ resourceUri }) => [embedded(resourceUri)],
  test_prompt_with_image: () => [image, words('Look.')],
};
const resources = ['static-text', 'static-binary', 'watched-resource'].map((name) => ({
  uri: `test://${name}`,
  name,
  description: name,
}));

function page(key, items, cursor = '0', size = 2) {
  const end = Number(cursor) + size;
  return { [key]: items.slice(Number(cursor), end), ...(end < items.length && { nextCursor: String(end) }) };
}

function build(state, notify) {
  const changing = { listChanged: true };
  const capabilities = {
    tools: changing,
    prompts: changing,
    resources: { ...changing, subscribe: true },
    logging: {},
    completions: {},
  };
  const server = new Server({ name: 'fixture', version: '1' }, { capabilities, instructions: 'Use it well.' });
  const uri = 'test://watched-resource';
  const announce = notify
    ? () => [notify.toolsChanged(), notify.promptsChanged(), notify.resourceUpdated(uri)]
    : () =>
        Promise.all([
          server.sendToolListChanged(),
          server.sendPromptListChanged(),
          server.sendResourceUpdated({ uri }),
        ]);
  const definitions = () =>
    Object.keys(toolsOf(state)).map((name) => ({
      name,
      description: name,
      inputSchema: schemas[name] ?? { type: 'object' },
    }));
  const handlers = {
    'tools/list': ({ cursor }) => page('tools', definitions(), cursor, 16),
    'tools/call': (params, context) => toolsOf(state, announce)[params.name](params.arguments ?? {}, context),
    'prompts/list': ({ cursor }) =>
      page(
        'prompts',
        Object.keys(prompts).map((name) => ({ name, description: name })),
        cursor,
      ),
    'prompts/get': (params) => ({
      messages: prompts[params.name](params.arguments).map((content) => ({ role: 'user', content })),
    }),
    'resources/list': ({ cursor }) => page('resources', resources, cursor),
    'resources/templates/list': () => ({
      resourceTemplates: [{ uriTemplate: 'test://template/{id}/data', name: 'data' }],
    }),
    'resources/read': (params) => ({
      contents: [
        {
          uri: params.uri,
          mimeType: 'text/plain',
          ...(params.uri.endsWith('binary') ? { blob: image.data } : { text: params.uri }),
        },
      ],
    }),
    'resources/subscribe': () => ({}),
    'resources/unsubscribe': () => ({}),
    'completion/complete': ({ argument }) => ({ completion: { values: [`${argument.value}is`] } }),
  };
  for (const [method, handle] of Object.entries(handlers))
    server.setRequestHandler(method, ({ params }, context) => handle(params ?? {}, context));
  return server;
}

/** Serves on loopback. `forget` drops every session, as a restart would. */
export async function serveOverHttp(era) {
  const state = { waits: [] };
  const sessions = new Map();
  const handler = createMcpHandler(() => build(state, handler.notify), { legacy: 'reject' });
  const hostIsLocal = localhostHostValidation();
  const seen = [];
  async function legacy(request, response) {
    const id = request.headers['mcp-session-id'];
    if (id !== undefined) return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
    const transport = new NodeStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (created) => void sessions.set(created, transport),
    });
    await build(state).connect(transport);
    await transport.handleRequest(request, response);
  }
  const serve = era === 'modern' ? toNodeHandler(handler) : legacy;
  const server = createServer((request, response) => {
    seen.push(request.headers);
    if (request.url === '/moved') response.writeHead(307, { location: '/mcp' }).end();
    else if (hostIsLocal(request, response)) void serve(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/mcp`,
    seen,
    forget: () => sessions.clear(),
    close: () => server.close().closeAllConnections(),
  };
}

if (process.argv[1] === import.meta.filename) {
  const state = { waits: [] };
  serveStdio(() => build(state), { legacy: process.argv[2] === 'modern' ? 'reject' : 'serve' });
}
