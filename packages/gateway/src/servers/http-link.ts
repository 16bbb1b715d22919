import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@securetoolkit/guard';
import { createParser } from 'eventsource-parser';
import { atMost, ignore } from '../waiting.js';
import { maxFrameBytes, parseFrame, type Frame, type Id } from '../wire/frame.js';
import { readBody } from '../wire/gathering.js';
import { pace } from './flood.js';
import type { Link, LinkEvents } from './link.js';
import type { Endpoint } from './server.js';

type Headers = Readonly<Record<string, string>>;

/** Where an event stream stopped, and how long its server wants us to wait before taking it up again. */
interface Position {
  event?: string;
  delay: number;
}

const postHeaders = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };

/** Reaches a server over Streamable HTTP. It uses `node:http`, since `fetch` gives up on a stream that waits five minutes for a person. */
export class HttpLink implements Link {
  readonly #endpoint: Endpoint;
  readonly #events: LinkEvents;
  readonly #protocol: typeof http | typeof https;
  readonly #agent: http.Agent;
  readonly #open = new Map<Id, AbortController>();
  readonly #closing = new AbortController();
  readonly #session: Record<string, string> = {};

  constructor(endpoint: Endpoint, events: LinkEvents) {
    this.#endpoint = endpoint;
    this.#events = events;
    this.#protocol = endpoint.url.protocol === 'https:' ? https : http;
    // An idle socket is dropped before the usual five seconds, lest a call be lost on one that the server is closing.
    this.#agent = new this.#protocol.Agent({ keepAlive: true, timeout: 4000 });
  }

  request(id: Id, text: string, headers: () => Headers): void {
    const control = new AbortController();
    this.#open.set(id, control);
    this.#converse(id, text, headers(), control.signal)
      .then(
        () => 'ended its response without a result',
        (error: unknown) => `could not be reached: ${messageOf(error)}`,
      )
      .then((problem) => {
        if (this.#open.delete(id)) this.#events.broke(id, problem);
      }, ignore);
  }

  async post(text: string): Promise<void> {
    await this.#send('POST', postHeaders, undefined, text).then((response) => response.resume(), ignore);
  }

  abandon(id: Id): boolean {
    this.#open.get(id)?.abort();
    this.#open.delete(id);
    return true;
  }

  agreed(version: string): void {
    this.#session['mcp-protocol-version'] = version;
  }

  listen(): void {
    this.#follow().catch(ignore);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    for (const id of this.#open.keys()) this.abandon(id);
    if ('mcp-session-id' in this.#session) await atMost(1000, this.#send('DELETE', {}, undefined));
    this.#agent.destroy();
  }

  async #converse(id: Id, text: string, headers: Headers, signal: AbortSignal): Promise<void> {
    const response = await this.#send('POST', { ...postHeaders, ...headers }, signal, text);
    const session = response.headers['mcp-session-id'];
    if (typeof session === 'string' && response.statusCode === 200) this.#session['mcp-session-id'] ??= session;
    if (!isEventStream(response)) {
      const frame = await readBody(response);
      if (response.statusCode !== 200 && !(frame.kind === 'response' && frame.id === id)) throw refusal(response);
      this.#deliver(frame, id);
      return;
    }
    const position: Position = { delay: 1000 };
    await this.#readEvents(response, position, id);
    // Taking a stream up again only fetches the rest of the response. It cannot run the call a second time.
    while (this.#open.has(id) && position.event !== undefined) {
      await sleep(position.delay, undefined, { signal });
      const rest = await this.#resume(position, signal);
      if (!isEventStream(rest)) throw refusal(rest.resume());
      await this.#readEvents(rest, position, id);
    }
  }

  async #follow(): Promise<void> {
    const { signal } = this.#closing;
    const position: Position = { delay: 1000 };
    for (let first = true; !signal.aborted; first = false) {
      const response = await this.#resume(position, signal).catch(ignore);
      if (response !== undefined && isEventStream(response)) await this.#readEvents(response, position);
      else {
        response?.resume();
        // A server need not offer this stream.
        if (first && response !== undefined) return;
        delete position.event;
        this.#events.broke(undefined, 'closed its stream');
      }
      await sleep(position.delay, undefined, { signal });
    }
  }

  #resume({ event }: Position, signal: AbortSignal): Promise<IncomingMessage> {
    return this.#send(
      'GET',
      { accept: 'text/event-stream', ...(event !== undefined && { 'last-event-id': event }) },
      signal,
    );
  }

  async #readEvents(response: IncomingMessage, position: Position, during?: Id): Promise<void> {
    const parser = createParser({
      maxBufferSize: maxFrameBytes,
      onRetry: (delay) => (position.delay = Math.min(Math.max(delay, 100), 30_000)),
      onId: (id) => {
        if (id !== '') position.event = id;
      },
      onEvent: ({ event = 'message', data }) => {
        if (event === 'message' && data !== '') this.#deliver(parseFrame(data), during);
      },
      onError: ({ type }) => {
        if (type !== 'max-buffer-size-exceeded') return;
        delete position.event;
        if (during !== undefined) this.#events.broke(during, 'sent a message of more than 32 MiB');
        response.destroy();
      },
    });
    response.setEncoding('utf8').on('data', (chunk: string) => {
      if (!response.destroyed) parser.feed(chunk);
    });
    pace(response, () => this.#events.flooding());
    await finished(response).catch(ignore);
  }

  #deliver(frame: Frame, during: Id | undefined): void {
    if (frame.kind === 'response' && frame.id !== null) this.#open.delete(frame.id);
    this.#events.frame(frame, during);
  }

  async #send(method: string, own: Headers, signal: AbortSignal | undefined, body?: string): Promise<IncomingMessage> {
    const options = {
      method,
      headers: { ...this.#endpoint.headers, ...this.#session, ...own },
      agent: this.#agent,
      signal,
    };
    const sendTo = (url: URL): Promise<IncomingMessage> =>
      new Promise((resolve, reject) => this.#protocol.request(url, options, resolve).on('error', reject).end(body));

    const { url } = this.#endpoint;
    const response = await sendTo(url);
    if (response.statusCode !== 307 && response.statusCode !== 308) return response;
    // Many servers redirect /mcp to /mcp/. The headers hold credentials, so they go to no other origin.
    const next = URL.parse(response.headers.location ?? '', url.href);
    if (next?.origin !== url.origin) return response;
    response.resume();
    return sendTo(next);
  }
}

function isEventStream({ statusCode, headers }: IncomingMessage): boolean {
  return statusCode === 200 && /^text\/event-stream/i.test(headers['content-type'] ?? '');
}

function refusal({ statusCode = 0 }: IncomingMessage): Error {
  const hint = statusCode === 401 || statusCode === 403 ? ' (check its "headers" in the policy)' : '';
  return new Error(`it answered with HTTP status ${statusCode}${hint}`);
}
