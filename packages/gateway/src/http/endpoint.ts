import type { IncomingMessage, ServerResponse } from 'node:http';
import { isJsonContentType } from '@modelcontextprotocol/server';
import type { Tool } from '@securetoolkit/guard';
import { greetingIn } from '../client/envelope.js';
import { methods } from '../client/methods.js';
import { isModern, legacyVersions, modernVersion } from '../wire/eras.js';
import { codes, methodNotFound, RpcError } from '../wire/errors.js';
import { errorText, maxFrameBytes, tooLarge, type Frame, type Request } from '../wire/frame.js';
import { readBody } from '../wire/gathering.js';
import type { Bearer } from './identity.js';
import { Refusal } from './refusal.js';
import { requireOneEra, requireRoutingHeaders } from './routing.js';
import type { Sessions } from './sessions.js';
import { EventStream } from './streams.js';

interface Visit {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly bearer: Bearer;
  readonly tools: readonly Tool[];
}

/** MCP's Streamable HTTP, in both eras, for someone who has been let in. */
export async function serveEndpoint(sessions: Sessions, visit: Visit): Promise<void> {
  const { request, response, bearer } = visit;
  if (request.method === 'POST') {
    if (!isJsonContentType(request.headers['content-type'])) {
      throw new Refusal(415, 'The Content-Type must be application/json.');
    }
    if (Number(request.headers['content-length']) > maxFrameBytes) throw tooLarge;
    const frame = await readBody(request);
    return post(sessions, visit, frame).catch((error: unknown) => {
      if (!(error instanceof RpcError)) throw error;
      refuse(response, error, frame.kind === 'request' || frame.kind === 'fault' ? frame.id : null);
    });
  }
  if (request.method === 'DELETE' && hasSession(request)) {
    await sessions.end(bearer.person, sessionIdOf(request));
    return void response.writeHead(200).end();
  }
  if (request.method !== 'GET' || !hasSession(request))
    throw new Refusal(405, 'Send MCP messages with POST.', { allow: 'POST' });
  requireEvents(request);
  const session = await sessions.find(bearer.person, sessionIdOf(request));
  const stream = new EventStream(response);
  stream.endAt(bearer.expiresAt);
  session.standing.attach(stream);
}

export function refuse(response: ServerResponse, error: RpcError, id: Request['id'] | null = null): void {
  if (response.headersSent) return void response.end();
  const usual = error === tooLarge ? 413 : error.code === codes.methodNotFound ? 404 : 400;
  const { status, headers } = error instanceof Refusal ? error : { status: usual, headers: {} };
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(errorText(id, error));
}

async function post(sessions: Sessions, { request, response, bearer, tools }: Visit, frame: Frame): Promise<void> {
  const { person } = bearer;
  if (frame.kind === 'fault') throw frame.error;
  if (frame.kind !== 'request') {
    // In the later era a client cancels by hanging up, and has nothing else to announce.
    if (request.headers['mcp-protocol-version'] !== modernVersion)
      await (await sessions.find(person, sessionIdOf(request))).hear(frame);
    return void response.writeHead(202).end();
  }

  requireEvents(request);
  requireOneEra(request, frame);
  const greeting = greetingIn(frame);
  if (greeting === undefined) {
    (await sessions.find(person, sessionIdOf(request))).serve(frame, new EventStream(response));
    return;
  }
  if (!isModern(frame.params.value)) {
    const session = await sessions.create(person, greeting);
    session.serve(frame, new EventStream(response, { 'mcp-session-id': session.guarded.id }));
    return;
  }
  requireRoutingHeaders(request, frame, tools);
  if (!methods.modern.has(frame.method)) throw methodNotFound();
  const session = await sessions.conversation(person, greeting);
  const stream = new EventStream(response);
  if (frame.method === 'subscriptions/listen') stream.endAt(bearer.expiresAt);
  session.serve(frame, stream);
}

function hasSession({ headers }: IncomingMessage): boolean {
  return headers['mcp-session-id'] !== undefined;
}

function sessionIdOf({ headers: { 'mcp-session-id': id, 'mcp-protocol-version': version } }: IncomingMessage): string {
  if (typeof id !== 'string') throw new Refusal(400, 'The Mcp-Session-Id header is missing. Send "initialize" first.');
  if (version !== undefined && !legacyVersions.includes(String(version))) {
    throw new Refusal(400, `The MCP-Protocol-Version of a session must be one of ${legacyVersions.join(', ')}.`);
  }
  return id;
}

function requireEvents({ headers: { accept = '*/*' } }: IncomingMessage): void {
  if (!/text\/event-stream|\*\/\*/i.test(accept)) throw new Refusal(406, 'The client must accept text/event-stream.');
}
