import type { InputRequest, NotificationMethod } from '@modelcontextprotocol/server';
import type { Caller } from '../servers/dialogue.js';
import { logLevels, metaKeys, relayedCapabilities, withoutOwnMeta } from '../wire/eras.js';
import { codes, RpcError } from '../wire/errors.js';
import { errorText, isId, notificationText, resultText, type Id, type Request } from '../wire/frame.js';
import { fieldsOf, type Fields, type Verbatim } from '../wire/verbatim.js';
import type { Channel } from './channel.js';
import type { Client } from './client.js';
import { Parking } from './parking.js';
import { legacyResult, modernError, modernResult } from './results.js';

/** One request on the wire. In the later era an exchange takes several, if a server has questions. */
export interface Leg {
  readonly request: Request;
  readonly channel: Channel;
  /** Called once, when the request is answered or cancelled. */
  readonly end: () => void;
}

const askingMethods = new Set(['tools/call', 'prompts/get', 'resources/read']);

/** One thing that the client asked for, from its request to its result. */
export class Exchange implements Caller {
  readonly id: Id;
  readonly method: string;
  readonly params: Verbatim;
  readonly modern: boolean;
  readonly signal: AbortSignal;
  readonly meta: Fields | undefined;
  readonly capabilities: Fields;
  readonly wantsProgress: boolean;
  readonly #client: Client;
  readonly #control = new AbortController();
  #leg: Leg | undefined;
  #parking: Parking | undefined;
  #response: ((id: Id) => string) | undefined;

  constructor(client: Client, leg: Leg) {
    ({ id: this.id, method: this.method, params: this.params } = leg.request);
    this.#client = client;
    this.#leg = leg;
    this.modern = client.modern;
    this.signal = this.#control.signal;
    this.meta = withoutOwnMeta(this.params.value._meta);
    this.capabilities = this.modern
      ? relayedCapabilities(this.#metaValue(metaKeys.capabilities))
      : client.greeting.capabilities;
    this.wantsProgress = isId(this.#metaValue('progressToken'));
  }

  /** The least severe level of log that the client wants, if it wants any. */
  get logLevel(): unknown {
    return this.modern
      ? logLevels.find((level) => level === this.#metaValue(metaKeys.logLevel))
      : this.#client.logLevel;
  }

  /** Whether the request claims to bring an answer. */
  get isRetry(): boolean {
    const { requestState, inputResponses } = this.params.value;
    return (requestState ?? inputResponses ?? null) !== null;
  }

  get canAsk(): boolean {
    return !this.modern || askingMethods.has(this.method);
  }

  notify(method: NotificationMethod, params: Fields | string): void {
    if (this.#leg?.channel.congested === false) this.#leg.channel.send(notificationText(method, params));
  }

  progress(params: Fields): void {
    const progressToken = this.#metaValue('progressToken');
    if (isId(progressToken)) this.notify('notifications/progress', { ...params, progressToken });
  }

  ask(method: InputRequest['method'], params: Fields, signal: AbortSignal): Promise<Verbatim> {
    if (!this.modern) return this.#client.ask(method, params, signal, this.#leg?.channel);
    if (!this.canAsk || this.#response !== undefined || this.signal.aborted) {
      return Promise.reject(new RpcError(codes.refused, 'The client cannot be asked now.'));
    }
    this.#parking ??= new Parking(this, this.#client.parked, (result) => this.#send((id) => resultText(id, result)));
    return this.#parking.ask(method, params, signal);
  }

  /** Goes on with the request in which the client came back. */
  resume(leg: Leg): void {
    this.#leg = leg;
    this.#parking?.resume(leg.request.params);
    if (this.#response !== undefined) this.#finish(this.#response);
  }

  succeed(result: Fields | string): void {
    const body = this.modern ? modernResult(this.method, result) : legacyResult(result);
    this.#finish((id) => resultText(id, body));
  }

  fail(error: unknown): void {
    this.#finish((id) => errorText(id, this.modern ? modernError(error) : error));
  }

  /** Stops the work. A cancelled request gets no response. */
  cancel(): void {
    if (this.#response === undefined) this.#control.abort();
    this.#parking?.close();
    this.#leg?.end();
    this.#leg = undefined;
  }

  /** If the client is away fetching input, the response waits for its return. */
  #finish(response: (id: Id) => string): void {
    this.#response = response;
    if (!this.#send(response)) return;
    this.#parking?.close();
  }

  #send(response: (id: Id) => string): boolean {
    const leg = this.#leg;
    if (leg === undefined) return false;
    leg.channel.send(response(leg.request.id));
    this.#leg = undefined;
    leg.end();
    return true;
  }

  #metaValue(key: string): unknown {
    return fieldsOf((this.#leg?.request.params ?? this.params).value._meta)[key];
  }
}
