import type { NotificationMethod, RequestMethod } from '@modelcontextprotocol/server';
import { ignore } from '../waiting.js';
import { Awaited, cancelled } from '../wire/awaited.js';
import { codes, RpcError } from '../wire/errors.js';
import { errorText, notificationText, requestText, resultText } from '../wire/frame.js';
import type { Frame, Id, Notification, Request } from '../wire/frame.js';
import type { Fields, Verbatim } from '../wire/verbatim.js';
import { FloodMeter } from './flood.js';
import { ServerFailure, type Link, type LinkEvents } from './link.js';
import type { Server } from './server.js';

/** The client's request on whose behalf a server is at work. */
export interface Caller {
  readonly signal: AbortSignal;
  /** The request's `_meta`, without its envelope and its progress token. */
  readonly meta: Fields | undefined;
  readonly capabilities: Fields;
  readonly logLevel: unknown;
  readonly wantsProgress: boolean;
  progress(params: Fields): void;
}

export interface DialogueEvents<Who> {
  notified(notification: Notification, caller: Who | undefined): void;
  asked(method: string, params: Fields, caller: Who | undefined, signal: AbortSignal): Promise<Fields | string>;
  /** A request timed out or broke off, so the server may be unwell. */
  doubted(): void;
  closed(failure: ServerFailure): void;
  logged(line: string): void;
  warn(message: string): void;
}

interface Sending<Who> {
  readonly caller?: Who | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Milliseconds. */
  readonly timeout: number | undefined;
  readonly headers: () => Readonly<Record<string, string>>;
}

interface Sent<Who> {
  readonly caller: Who | undefined;
  readonly timer: NodeJS.Timeout | undefined;
}

const maxOpenQuestions = 32;

/** JSON-RPC with one run of a server: our requests and their deadlines, and what the server sends of its own accord. */
export class Dialogue<Who extends Caller> {
  readonly link: Link;
  /** Whether the server speaks the later era. */
  modern = false;
  readonly #server: Server;
  readonly #events: DialogueEvents<Who>;
  readonly #awaited = new Awaited<Sent<Who>>();
  readonly #questions = new Map<unknown, { readonly method: string; readonly control: AbortController }>();
  readonly #meter = new FloodMeter();
  #lastId = 0;
  #failure: ServerFailure | undefined;
  #closed: Promise<void> | undefined;

  constructor(server: Server, connect: (events: LinkEvents) => Link, events: DialogueEvents<Who>) {
    this.#server = server;
    this.#events = events;
    this.link = connect({
      frame: (frame, during) => this.#receive(frame, during),
      broke: (id, problem) => {
        this.#awaited.settle(id, new ServerFailure(server.name, problem));
        events.doubted();
      },
      closed: (problem) => void this.close(problem),
      logged: (line) => events.logged(line),
      flooding: () => this.#meter.flooding,
    });
  }

  get open(): boolean {
    return this.#failure === undefined;
  }

  /** Sends a request, once. `params` is given its id, which is also its progress token. */
  async request(
    method: RequestMethod,
    params: (id: number) => Fields | string,
    sending: Sending<Who>,
  ): Promise<Verbatim> {
    const { caller, signal = caller?.signal, timeout, headers } = sending;
    if (this.#failure !== undefined) throw this.#failure;
    if (signal?.aborted === true) throw cancelled();
    const id = ++this.#lastId;
    const text = requestText(id, method, params(id));
    const timer = timeout === undefined ? undefined : setTimeout(() => this.#expire(id, timeout), timeout);
    const response = this.#awaited.add(id, { caller, timer }, signal, () => this.#cancel(id));
    try {
      this.link.request(id, text, headers);
      return await response;
    } finally {
      clearTimeout(timer);
    }
  }

  notify(method: NotificationMethod, params?: Fields): Promise<void> {
    return this.link.post(notificationText(method, params));
  }

  close(problem: string): Promise<void> {
    if (this.#failure === undefined) {
      this.#failure = new ServerFailure(this.#server.name, problem);
      this.#awaited.failAll(this.#failure);
      for (const { control } of this.#questions.values()) control.abort();
      this.#closed = this.link.close();
      this.#events.closed(this.#failure);
    }
    return this.#closed ?? Promise.resolve();
  }

  #expire(id: Id, timeout: number): void {
    // The time is the server's own, and does not run out while it waits for a person or a model.
    const waiting = [...this.#questions.values()].some(({ method }) => method !== 'roots/list');
    if (waiting) return void this.#awaited.detail(id)?.timer?.refresh();
    this.#awaited.settle(id, new ServerFailure(this.#server.name, `did not answer within ${timeout / 1000} s`));
    this.#cancel(id);
    this.#events.doubted();
  }

  #cancel(id: Id): void {
    if (!(this.link.abandon(id) && this.modern)) void this.notify('notifications/cancelled', { requestId: id });
  }

  #receive(frame: Frame, during: Id | undefined): void {
    if (this.#failure !== undefined) return;
    if (frame.kind === 'response' && this.#awaited.settle(frame.id, frame.outcome)) return;
    if (frame.kind === 'fault' && frame.answers) {
      const problem = `sent a response that cannot be read (${frame.error.message})`;
      if (this.#awaited.settle(frame.id, new ServerFailure(this.#server.name, problem))) return;
    }
    const admitted = this.#meter.admit();
    if (!admitted)
      this.#events.warn(`The server "${this.#server.name}" is flooding. Some of its notifications are dropped.`);
    if (frame.kind === 'fault')
      this.#events.warn(`The server "${this.#server.name}" sent something that is not MCP. It was ignored.`);
    else if (frame.kind === 'request') void this.#answer(frame, during, admitted);
    else if (frame.kind === 'notification' && (admitted || frame.method.endsWith('/list_changed')))
      this.#notice(frame, during);
  }

  #notice(notification: Notification, during: Id | undefined): void {
    const params = notification.params.value;
    if (notification.method === 'notifications/cancelled') this.#questions.get(params.requestId)?.control.abort();
    else if (notification.method === 'notifications/progress') {
      const sent = this.#awaited.detail(params.progressToken);
      sent?.timer?.refresh();
      sent?.caller?.progress(params);
    } else this.#events.notified(notification, this.#callerOf(during));
  }

  async #answer({ id, method, params }: Request, during: Id | undefined, admitted: boolean): Promise<void> {
    if (method === 'ping') return this.link.post(resultText(id, {}));
    if (!admitted || this.#questions.size >= maxOpenQuestions || this.#questions.has(id)) {
      return this.link.post(errorText(id, new RpcError(codes.refused, 'Too many requests are open.')));
    }
    const control = new AbortController();
    this.#questions.set(id, { method, control });
    const response = await this.#events.asked(method, params.value, this.#callerOf(during), control.signal).then(
      (result) => resultText(id, result),
      (error: unknown) =>
        errorText(id, error instanceof RpcError ? error : new RpcError(codes.internal, 'Internal error')),
    );
    this.#questions.delete(id);
    for (const sent of this.#awaited.details()) sent.timer?.refresh();
    if (!control.signal.aborted) await this.link.post(response).catch(ignore);
  }

  /** Over stdio nothing ties a server's message to a request. All callers here are one user, so the latest will do. */
  #callerOf(during: Id | undefined): Who | undefined {
    return this.#awaited.detail(during)?.caller ?? this.#awaited.details().findLast((sent) => sent.caller)?.caller;
  }
}
