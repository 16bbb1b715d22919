import { setMaxListeners } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { InputError, messageOf } from '@securetoolkit/guard';
import { ServerFailure } from '../servers/link.js';
import { atMost, ignore } from '../waiting.js';
import { cancelled } from '../wire/awaited.js';
import { isModern } from '../wire/eras.js';
import { codes, invalidParams, methodNotFound, RpcError } from '../wire/errors.js';
import { errorText, type Notification, type Request, type Response } from '../wire/frame.js';
import { hasInexactNumber } from '../wire/numbers.js';
import type { Channel } from './channel.js';
import type { Client } from './client.js';
import { Exchange, type Leg } from './exchange.js';
import { methods } from './methods.js';
import { Scope, type ScopeParts } from './scope.js';

const maxOpenRequests = 4096;

/** One client, its session in the guard, and its own run of each server. */
export class Connection {
  readonly client: Client;
  /** Settles once the tools are loaded. It rejects with an `InputError` if they cannot be. */
  readonly started: Promise<void>;
  readonly #scope: Scope;
  readonly #ending = new AbortController();
  /** By request id, or by a key of their own where several clients may use the same ids. */
  readonly #open = new Map<unknown, Exchange>();
  #ready = false;
  #idle: () => void = ignore;
  #closed: Promise<void> | undefined;

  constructor(parts: ScopeParts, client: Client) {
    this.client = client;
    setMaxListeners(0, this.#ending.signal);
    this.#scope = new Scope(parts, client, this.#ending.signal);
    this.started = this.#scope.start();
    this.started.then(() => (this.#ready = true), ignore);
  }

  /** Whether it is working on a request, other than one that only listens. */
  get busy(): boolean {
    return [...this.#open.values()].some(({ method }) => method !== 'subscriptions/listen');
  }

  /** Answers a request on `channel`, then calls `end`. The function that it returns cancels the request. */
  serve(request: Request, channel: Channel, end: () => void = ignore, key: unknown = request.id): () => void {
    const leg: Leg = {
      request,
      channel,
      end: () => {
        this.#open.delete(key);
        if (this.#open.size === 0) this.#idle();
        end();
      },
    };
    try {
      this.#admit(request, key);
      const parked = this.#parkedFor(request);
      const exchange = parked ?? new Exchange(this.client, leg);
      this.#open.set(key, exchange);
      if (parked !== undefined) parked.resume(leg);
      else this.#answer(exchange).catch((error: unknown) => this.#fail(exchange, error));
    } catch (error) {
      channel.send(errorText(request.id, error));
      end();
      return ignore;
    }
    return () => this.#open.get(key)?.cancel();
  }

  /** False if it concerns a request that is not open here. */
  hear(frame: Notification | Response): boolean {
    if (frame.kind === 'response') return this.client.awaited.settle(frame.id, frame.outcome);
    if (frame.method === 'notifications/initialized') this.client.initialized();
    if (frame.method === 'notifications/roots/list_changed') this.#scope.roots.changed(this.#scope.upstreams);
    if (frame.method !== 'notifications/cancelled') return true;
    const exchange = this.#open.get(frame.params.value.requestId);
    exchange?.cancel();
    return exchange !== undefined;
  }

  /** Takes no more requests, gives those under way until `patience` settles, and stops the servers. */
  close(patience: Promise<unknown> = Promise.resolve()): Promise<void> {
    return (this.#closed ??= this.#close(patience));
  }

  async #close(patience: Promise<unknown>): Promise<void> {
    const { upstreams, toolset } = this.#scope;
    this.#ending.abort();
    const idle = new Promise<void>((resolve) => (this.#idle = resolve));
    if (this.#open.size > 0) await Promise.race([idle, patience]);
    toolset.close();
    this.client.awaited.failAll(cancelled());
    await Promise.all(upstreams.map((upstream) => upstream.stop()));
    // Calls that were cut off now fail, and the guard records that.
    if (this.#open.size > 0) await atMost(1000, idle);
    for (const exchange of [...this.#open.values(), ...this.client.parked.values()]) exchange.cancel();
  }

  #admit({ method, params }: Request, key: unknown): void {
    if (this.#ending.signal.aborted) throw new RpcError(codes.refused, 'The gateway is stopping.');
    if (this.#open.has(key)) throw new RpcError(codes.invalidRequest, 'A request with this id is still open.');
    if (this.#open.size >= maxOpenRequests)
      throw new RpcError(codes.refused, `At most ${maxOpenRequests} requests may be open.`);
    if (isModern(params.value) !== this.client.modern) {
      throw new RpcError(
        codes.invalidRequest,
        'The request is not in the revision of MCP that this connection speaks.',
      );
    }
    if (method !== 'tools/call' && hasInexactNumber(params.text))
      throw invalidParams('A number has more digits than can be kept exactly.');
    if (!['initialize', 'server/discover', 'ping'].includes(method)) this.client.initialized();
  }

  /** A request that claims to continue another is never taken for a new one, which could run a call twice. */
  #parkedFor({ method, params: { value } }: Request): Exchange | undefined {
    const state = value.requestState;
    if (state === undefined || state === null) return undefined;
    const parked = typeof state === 'string' ? this.client.parked.get(state) : undefined;
    if (parked === undefined && method === 'tools/call') return undefined;
    const same = (key: string): boolean => isDeepStrictEqual(parked?.params.value[key], value[key]);
    if (parked?.method === method && ['name', 'uri', 'arguments'].every(same)) return parked;
    throw invalidParams('"requestState" is unknown, was used already, or belongs to another request.');
  }

  /** An unforeseen error may name the host's files or its store, so it is for the operator alone. */
  #fail(exchange: Exchange, error: unknown): void {
    if ([RpcError, ServerFailure, InputError].some((kind) => error instanceof kind)) {
      exchange.fail(error);
      return;
    }
    this.#scope.report.warn(`A ${exchange.method} request failed: ${messageOf(error)}`);
    exchange.fail(new RpcError(codes.internal, 'The gateway could not complete the request. Its log says why.'));
  }

  async #answer(exchange: Exchange): Promise<void> {
    const method = methods[exchange.modern ? 'modern' : 'legacy'].get(exchange.method);
    if (method === undefined) throw methodNotFound();
    if (!this.#ready && exchange.method !== 'ping') await this.started;
    const scope = this.#scope;
    if (scope.roots.owed && exchange.canAsk && !exchange.isRetry) await scope.roots.catchUp(exchange);
    try {
      exchange.succeed(await method(scope, exchange));
    } catch (error) {
      await scope.refuse(exchange.method, error);
    }
  }
}
