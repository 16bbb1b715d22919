import type { Session } from '@securetoolkit/guard';
import { Client } from '../client/client.js';
import { Connection } from '../client/connection.js';
import type { Gateway } from '../gateway.js';
import { ignore } from '../waiting.js';
import type { Greeting } from '../wire/eras.js';
import { codes, RpcError } from '../wire/errors.js';
import { errorText, type Notification, type Request, type Response } from '../wire/frame.js';
import type { Records } from './records.js';
import { StandingStream, type EventStream } from './streams.js';

const mailMilliseconds = 200;

/** An HTTP session as one replica holds it. Its servers start with its first request here. */
export class HttpSession {
  readonly guarded: Session;
  readonly standing = new StandingStream();
  usedAt = Date.now();
  renewedAt = Date.now();
  readonly #gateway: Gateway;
  readonly #records: Records;
  readonly #client: Client;
  #connection: Connection | undefined;
  #polling: NodeJS.Timeout | undefined;
  #open = 0;
  #closed = false;

  constructor(gateway: Gateway, records: Records, guarded: Session, greeting: Greeting, modern: boolean) {
    this.guarded = guarded;
    this.#gateway = gateway;
    this.#records = records;
    this.#client = new Client(greeting, modern, this.standing);
  }

  get busy(): boolean {
    return this.#connection?.busy === true;
  }

  /** A response cannot be taken up again, so a client that hangs up has cancelled. */
  serve(request: Request, stream: EventStream): void {
    if (this.#closed) {
      stream.send(errorText(request.id, new RpcError(codes.refused, 'The gateway is busy. The request did not run.')));
      stream.end();
      return;
    }
    this.usedAt = Date.now();
    const { modern } = this.#client;
    const end = (): void => {
      this.usedAt = Date.now();
      if (--this.#open === 0) this.#stopPolling();
      stream.end();
    };
    this.#open++;
    if (!modern) this.#polling ??= setInterval(() => void this.#readMail().catch(ignore), mailMilliseconds);
    stream.onClose(this.#connect().serve(request, stream, end, modern ? stream : request.id));
  }

  async hear(frame: Notification | Response): Promise<void> {
    // A cancellation that went to another replica comes before an answer that came here.
    if (frame.kind === 'response') await this.#readMail();
    const concernsRequest = frame.kind === 'response' || frame.method === 'notifications/cancelled';
    if (this.#connection?.hear(frame) !== true && concernsRequest) await this.#records.post(this.guarded.id, frame);
  }

  async close(patience?: Promise<unknown>): Promise<void> {
    this.#closed = true;
    this.standing.end();
    await this.#connection?.close(patience);
    this.#stopPolling();
    await this.guarded.close();
  }

  #connect(): Connection {
    if (this.#connection !== undefined) return this.#connection;
    const gateway = this.#gateway;
    const connection = new Connection({ gateway, session: this.guarded, upstreams: gateway.launch() }, this.#client);
    // The next request tries again, once this one has been told.
    connection.started.catch(() => {
      this.#connection = undefined;
      return connection.close(new Promise(setImmediate));
    });
    return (this.#connection = connection);
  }

  async #readMail(): Promise<void> {
    for (const frame of await this.#records.mail(this.guarded.id)) this.#connection?.hear(frame);
  }

  #stopPolling(): void {
    clearInterval(this.#polling);
    this.#polling = undefined;
  }
}
