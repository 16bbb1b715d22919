import { randomUUID } from 'node:crypto';
import type { InputRequest, NotificationMethod } from '@modelcontextprotocol/server';
import { ignore } from '../waiting.js';
import { Awaited, cancelled } from '../wire/awaited.js';
import type { Greeting } from '../wire/eras.js';
import { codes, RpcError } from '../wire/errors.js';
import { notificationText, requestText } from '../wire/frame.js';
import type { Fields, Verbatim } from '../wire/verbatim.js';
import type { Channel } from './channel.js';
import type { Exchange } from './exchange.js';

/** The client at the other end of a connection. */
export class Client {
  greeting: Greeting;
  modern: boolean;
  /** Our requests to it. */
  readonly awaited = new Awaited();
  /** Requests of the later era that wait for it to come back with input, by their `requestState`. */
  readonly parked = new Map<string, Exchange>();
  /** As set by `logging/setLevel`. */
  logLevel: unknown = 'debug';
  /** For what belongs to no request. */
  readonly #standing: Channel;
  #initialized = false;
  #whenInitialized: Promise<void>;
  #initialize: () => void = ignore;

  constructor(greeting: Greeting, modern: boolean, standing: Channel) {
    this.greeting = greeting;
    this.modern = modern;
    this.#standing = standing;
    this.#whenInitialized = new Promise((resolve) => (this.#initialize = resolve));
  }

  /** A client that found us slow to answer its probe for the later era starts again in the earlier one. */
  fallBack(greeting: Greeting): void {
    this.greeting = greeting;
    this.modern = false;
  }

  /** Until its handshake is over, a client is sent nothing of ours. */
  initialized(): void {
    this.#initialized = true;
    this.#initialize();
  }

  notify(method: NotificationMethod, params?: Fields | string): void {
    if (this.#initialized && !this.modern && !this.#standing.congested)
      this.#standing.send(notificationText(method, params));
  }

  /** Sends a request of the earlier era. Its id cannot be guessed, so only the one who got it can answer. */
  async ask(
    method: InputRequest['method'],
    params: Fields,
    signal: AbortSignal,
    channel = this.#standing,
  ): Promise<Verbatim> {
    if (this.modern) throw new RpcError(codes.refused, 'The client can be asked only during one of its own requests.');
    await this.#whenInitialized;
    if (signal.aborted) throw cancelled();
    const id = randomUUID();
    const text = requestText(id, method, params);
    const abandon = (): void => channel.send(notificationText('notifications/cancelled', { requestId: id }));
    const response = this.awaited.add(id, undefined, signal, abandon);
    channel.send(text);
    return response;
  }
}
