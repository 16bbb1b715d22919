import { randomUUID } from 'node:crypto';
import type { InputRequest } from '@modelcontextprotocol/server';
import { Awaited, cancelled } from '../wire/awaited.js';
import { invalidParams } from '../wire/errors.js';
import { fieldsOf, isFields, type Fields, type Verbatim } from '../wire/verbatim.js';
import type { Exchange } from './exchange.js';

interface Input {
  readonly key: string;
  readonly method: InputRequest['method'];
  readonly params: Fields;
}

const patienceMilliseconds = 3_600_000;
const maxParked = 256;

/**
 * Carries a server's questions to a client of the later era. The call stays open here while the client is away, so that
 * its return continues the call and does not start another.
 */
export class Parking {
  readonly #exchange: Exchange;
  readonly #parked: Map<string, Exchange>;
  readonly #respond: (result: Fields) => void;
  readonly #awaited = new Awaited<Input>();
  #away: { readonly state: string; readonly keys: readonly string[]; readonly timer: NodeJS.Timeout } | undefined;
  #count = 0;

  constructor(exchange: Exchange, parked: Map<string, Exchange>, respond: (result: Fields) => void) {
    this.#exchange = exchange;
    this.#parked = parked;
    this.#respond = respond;
  }

  ask(method: InputRequest['method'], params: Fields, signal: AbortSignal): Promise<Verbatim> {
    const key = `server-${++this.#count}`;
    // Questions that come together go together.
    setImmediate(() => this.#park());
    return this.#awaited.add(key, { key, method, params }, signal, () => undefined);
  }

  resume(params: Verbatim): void {
    const keys = this.#away?.keys ?? [];
    this.#unpark();
    const values = fieldsOf(params.value.inputResponses);
    for (const key of keys) {
      const value = values[key];
      this.#awaited.settle(
        key,
        isFields(value) ? { value, text: JSON.stringify(value) } : invalidParams('The client gave no answer.'),
      );
    }
    setImmediate(() => this.#park());
  }

  close(): void {
    this.#unpark();
    this.#awaited.failAll(cancelled());
  }

  #park(): void {
    const inputs = this.#awaited.details();
    if (this.#away !== undefined || inputs.length === 0) return;
    if (this.#parked.size >= maxParked) this.#parked.values().next().value?.cancel();
    const state = `server:${randomUUID()}`;
    const timer = setTimeout(() => this.#exchange.cancel(), patienceMilliseconds).unref();
    this.#away = { state, keys: inputs.map(({ key }) => key), timer };
    this.#parked.set(state, this.#exchange);
    const inputRequests = Object.fromEntries(inputs.map(({ key, ...request }) => [key, request]));
    this.#respond({ resultType: 'input_required', inputRequests, requestState: state });
  }

  #unpark(): void {
    if (this.#away === undefined) return;
    clearTimeout(this.#away.timer);
    this.#parked.delete(this.#away.state);
    this.#away = undefined;
  }
}
