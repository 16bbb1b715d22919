import { Client as Client2, StreamableHTTPClientTransport as Http2 } from '@modelcontextprotocol/client';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as Http1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import * as types from '@modelcontextprotocol/sdk/types.js';
import { onTestFinished } from 'vitest';

/** Version 1 of the SDK, and version 2 in each era. */
export type ClientKind = 'v1' | 'v2' | 'modern';

export interface ClientSetup {
  readonly kind?: ClientKind;
  /** Without it, the client cannot be asked. */
  readonly elicit?: (params, signal: AbortSignal) => unknown;
  readonly modes?: object;
  readonly sample?: (params) => unknown;
  readonly roots?: readonly string[];
}

export const approve = { action: 'accept', content: { decision: 'approve' } };

/** A real client, with the differences between the SDK's versions smoothed over. */
export async function connectClient(transport, { kind = 'v1', elicit, modes = {}, sample, roots }: ClientSetup = {}) {
  const capabilities = {
    ...(elicit && { elicitation: modes }),
    ...(sample && { sampling: {} }),
    ...(roots && { roots: {} }),
  };
  const info = { name: 'test', version: '1' };
  const versionNegotiation = { mode: kind === 'modern' ? { pin: '2026-07-28' } : 'legacy' };
  const client =
    kind === 'v1' ? new Client1(info, { capabilities }) : new Client2(info, { capabilities, versionNegotiation });
  const questions = [];
  const notifications = [];

  const handle = (method, schema, handler) =>
    client.setRequestHandler(kind === 'v1' ? schema : method, ({ params }, extra) =>
      handler(params, extra.signal ?? extra.mcpReq.signal),
    );
  if (elicit)
    handle(
      'elicitation/create',
      types.ElicitRequestSchema,
      (params, signal) => (questions.push(params), elicit(params, signal)),
    );
  if (sample) handle('sampling/createMessage', types.CreateMessageRequestSchema, sample);
  if (roots) handle('roots/list', types.ListRootsRequestSchema, () => ({ roots: roots.map((uri) => ({ uri })) }));
  client.fallbackNotificationHandler = async (notification) => void notifications.push(notification);
  await client.connect(transport);
  onTestFinished(() => client.close());

  const call = (name, args = {}, options = {}, _meta = undefined) => {
    const params = { name, arguments: args, ...(_meta && { _meta }) };
    return kind === 'v1' ? client.callTool(params, undefined, options) : client.callTool(params, options);
  };
  return {
    client,
    questions,
    notifications,
    call,
    /** The JSON that a fixture's tool gave as its text. */
    value: async (name, args = {}) => {
      const result = await call(name, args);
      if (result.isError) throw new Error(result.content[0].text);
      return JSON.parse(result.content[0].text);
    },
    toolNames: async () => (await client.listTools()).tools.map(({ name }) => name),
    heard: (method) => notifications.filter((notification) => notification.method === `notifications/${method}`),
  };
}

export function connectOverHttp(url: string, token: string, setup: ClientSetup = {}, fetch = globalThis.fetch) {
  const Transport = (setup.kind ?? 'v1') === 'v1' ? Http1 : Http2;
  return connectClient(
    new Transport(new URL(url), { fetch, requestInit: { headers: { authorization: `Bearer ${token}` } } }),
    setup,
  );
}

export function refusalIn(result): string {
  return result.isError === true ? result.content[0].text : 'It was not refused.';
}
