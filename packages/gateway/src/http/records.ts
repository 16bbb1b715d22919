// What replicas must agree on about HTTP sessions. Each record belongs to one person, so a session's id is of no use to another.
import { randomUUID } from 'node:crypto';
import type { Documents, JsonObject, Person } from '@securetoolkit/guard';
import { greetingOf, type Greeting } from '../wire/eras.js';
import { invalidParams } from '../wire/errors.js';
import {
  errorText,
  notificationText,
  parseFrame,
  resultText,
  type Notification,
  type Response,
} from '../wire/frame.js';
import { fieldsOf } from '../wire/verbatim.js';

const sessionSeconds = 24 * 3600;
/** As long as a `private` mark passes from one session to the next. */
const conversationSeconds = 12 * 3600;
const mailSeconds = 60;
const maxGreeting = 64 * 1024;
const maxMail = 1024 * 1024;
const idSyntax = /^[\da-f-]{36}$/;

export class Records {
  readonly #documents: Documents;
  readonly #person: Person;

  constructor(documents: Documents, person: Person) {
    this.#documents = documents;
    this.#person = person;
  }

  async create(greeting: Greeting): Promise<string> {
    if (JSON.stringify(greeting).length > maxGreeting)
      throw invalidParams('A client may say at most 64 KiB of itself.');
    const id = randomUUID();
    const record = { version: 1, greeting } as unknown as JsonObject;
    await this.#documents.update(this.#person, `mcp-session:${id}`, () => record, { seconds: sessionSeconds });
    return id;
  }

  /** How the session began, if it is still there. It is then kept for another day. */
  async renew(id: string): Promise<Greeting | undefined> {
    if (!idSyntax.test(id)) return undefined;
    let record: unknown;
    await this.#documents.update(this.#person, `mcp-session:${id}`, (current) => (record = current), {
      seconds: sessionSeconds,
    });
    if (record === undefined) return undefined;
    const { version, capabilities, clientInfo } = fieldsOf(fieldsOf(record).greeting);
    return greetingOf(version, capabilities, clientInfo);
  }

  async remove(id: string): Promise<void> {
    await this.#documents.update(this.#person, `mcp-session:${id}`, () => undefined);
  }

  /** The later era has no sessions, so all of a person's requests are one, until they have been silent for 12 hours. */
  async conversation(lineage: string): Promise<string> {
    let id = '';
    const keep = (current: unknown): JsonObject => {
      const stored = fieldsOf(current).id;
      id = typeof stored === 'string' ? stored : randomUUID();
      return { version: 1, id };
    };
    await this.#documents.update(this.#person, `mcp-conversation:${lineage}`, keep, { seconds: conversationSeconds });
    return id;
  }

  /** Leaves a response or a cancellation for whichever replica has the request. The oldest make way. */
  async post(id: string, frame: Notification | Response): Promise<void> {
    const text = textOf(frame);
    if (text === undefined) return;
    const add = (current: unknown): JsonObject => {
      const frames = [...framesIn(current), text].slice(-32);
      while (frames.length > 1 && frames.join('').length > maxMail) frames.shift();
      return { version: 1, frames };
    };
    await this.#documents.update(this.#person, `mcp-mail:${id}`, add, { seconds: mailSeconds });
  }

  /** Nothing is taken out: ids are not used twice, so hearing one of these again does nothing. */
  async mail(id: string): Promise<(Notification | Response)[]> {
    const frames = framesIn(await this.#documents.get(this.#person, `mcp-mail:${id}`)).map(parseFrame);
    return frames.filter((frame) => frame.kind === 'notification' || frame.kind === 'response');
  }
}

function textOf(frame: Notification | Response): string | undefined {
  if (frame.kind === 'notification')
    return notificationText('notifications/cancelled', { requestId: frame.params.value.requestId });
  if (frame.id === null) return undefined;
  if (frame.outcome instanceof Error) return errorText(frame.id, frame.outcome);
  const text = resultText(frame.id, frame.outcome.text);
  return text.length <= maxMail
    ? text
    : errorText(frame.id, invalidParams('The response is too large to pass between replicas.'));
}

function framesIn(record: unknown): string[] {
  const { frames } = fieldsOf(record);
  return Array.isArray(frames) ? frames.map(String) : [];
}
