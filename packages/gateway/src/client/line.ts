import type { Writable } from 'node:stream';
import { ignore } from '../waiting.js';
import { capableGreeting, isModern, type Greeting } from '../wire/eras.js';
import { codes, RpcError } from '../wire/errors.js';
import { errorText, resultText, type Frame, type Request } from '../wire/frame.js';
import { congestionBytes, type Channel } from './channel.js';
import { Client } from './client.js';
import { Connection } from './connection.js';
import { greetingIn } from './envelope.js';
import type { ScopeParts } from './scope.js';

/** The one client on a pair of streams. Its first request says which era it speaks. */
export class Line implements Channel {
  /** Rejects if the connection cannot start, and never resolves. */
  readonly failed: Promise<never>;
  readonly #parts: ScopeParts;
  readonly #output: Writable;
  #connection: Connection | undefined;
  #fail: (error: unknown) => void = ignore;
  /** So far the client has only asked what we can do, and may yet choose the earlier era. */
  #probing = true;

  constructor(parts: ScopeParts, output: Writable) {
    this.#parts = parts;
    this.#output = output;
    this.failed = new Promise((_resolve, reject) => (this.#fail = reject));
  }

  get congested(): boolean {
    return this.#output.writableLength > congestionBytes;
  }

  send(text: string): void {
    if (this.#output.writable) this.#output.write(`${text}\n`);
  }

  receive(frame: Frame): void {
    if (frame.kind === 'request') this.#serve(frame);
    else if (frame.kind !== 'fault') this.#connection?.hear(frame);
    else if (!frame.answers) this.send(errorText(frame.id, frame.error));
    else {
      // Its id is one of ours, and an error under it would answer nothing that the client asked.
      this.#connection?.hear({ kind: 'response', id: frame.id, outcome: frame.error });
      this.send(errorText(null, frame.error));
    }
  }

  /** Waits for the start. If no client spoke, the set-up is checked all the same. */
  settle(): Promise<void> {
    return (this.#connection ?? this.#connect(capableGreeting, false)).started;
  }

  async close(patience: Promise<unknown>): Promise<void> {
    await this.#connection?.close(patience);
  }

  #serve(request: Request): void {
    try {
      const greeting = greetingIn(request);
      const modern = isModern(request.params.value);
      const connection = this.#connection ?? (greeting && this.#connect(greeting, modern));
      if (connection === undefined) {
        if (request.method === 'ping') {
          this.send(resultText(request.id, {}));
          return;
        }
        throw new RpcError(codes.invalidRequest, 'Send "initialize" first.');
      }
      if (this.#probing && !modern && greeting !== undefined) connection.client.fallBack(greeting);
      this.#probing &&= request.method === 'server/discover';
      connection.serve(request, this);
    } catch (error) {
      this.send(errorText(request.id, error));
    }
  }

  #connect(greeting: Greeting, modern: boolean): Connection {
    this.#connection = new Connection(this.#parts, new Client(greeting, modern, this));
    this.#connection.started.catch(this.#fail);
    return this.#connection;
  }
}
