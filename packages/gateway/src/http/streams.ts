import type { ServerResponse } from 'node:http';
import { congestionBytes, type Channel } from '../client/channel.js';

const keepAliveMilliseconds = 15_000;
const maxWaiting = 64;

/** One HTTP response, as a stream of events. */
export class EventStream implements Channel {
  readonly #response: ServerResponse;

  constructor(response: ServerResponse, headers: Readonly<Record<string, string>> = {}) {
    this.#response = response;
    response.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
      ...headers,
    });
    // A quick response goes out in one piece with its headers. A slow one must not keep the client waiting for them.
    const flush = setTimeout(() => this.#write(':\n\n'), 10);
    const keepAlive = setInterval(() => this.#write(':\n\n'), keepAliveMilliseconds);
    this.onClose(() => [flush, keepAlive].forEach(clearTimeout));
  }

  get congested(): boolean {
    return this.#response.writableLength > congestionBytes;
  }

  send(text: string): void {
    this.#write(`event: message\ndata: ${text}\n\n`);
  }

  /** Also called if the client has gone already. */
  onClose(listener: () => void): void {
    if (this.#response.destroyed) listener();
    else this.#response.once('close', listener);
  }

  /** A stream that only listens must not outlast the token that opened it. */
  endAt(seconds: number): void {
    const timer = setTimeout(this.end, Math.min(seconds * 1000 - Date.now(), 2 ** 31 - 1));
    this.onClose(() => clearTimeout(timer));
  }

  readonly end = (): void => void this.#response.end();

  #write(text: string): void {
    if (!this.#response.writableEnded) this.#response.write(text);
  }
}

/** The stream that a client of the earlier era opens with GET. A few messages wait for it, since servers speak first. */
export class StandingStream implements Channel {
  #stream: EventStream | undefined;
  #waiting: string[] = [];

  get congested(): boolean {
    return this.#stream?.congested ?? this.#waiting.length >= maxWaiting / 2;
  }

  send(text: string): void {
    if (this.#stream !== undefined) this.#stream.send(text);
    else if (this.#waiting.length < maxWaiting) this.#waiting.push(text);
  }

  /** The newer stream wins, since a client that opens another has lost the first. */
  attach(stream: EventStream): void {
    this.end();
    this.#stream = stream;
    stream.onClose(() => {
      if (this.#stream === stream) this.#stream = undefined;
    });
    for (const text of this.#waiting.splice(0)) this.send(text);
  }

  end(): void {
    this.#stream?.end();
    this.#stream = undefined;
  }
}
