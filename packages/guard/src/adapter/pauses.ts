import { createHash } from 'node:crypto';
import { canonicalize, type JsonObject } from '@securetoolkit/requests';
import type { Answer } from '../approvals/approval.js';
import type { Call } from '../calls/call.js';
import type { Documents } from '../contract.js';
import { StoreError } from '../errors.js';
import type { Session } from '../session/session.js';

/** Our own record that a framework stopped to ask about one exact call. */
export interface Pause {
  readonly call: string;
  /** Null when only the tool's own approval setting asked. */
  readonly approval: string | null;
  readonly decision: Answer['decision'] | null;
}

/** A place, or a label that stands for one. */
type Key = string | readonly string[];

/** Outlasts the longest question. */
const openSeconds = 8 * 24 * 3600;
/** Ends before the call's stored outcome does, so that a replayed answer can never run the call again. */
const answeredSeconds = 23 * 3600;

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64url');
}

/** Undefined for arguments that are not JSON, which no pause is ever about. */
export function callDigest({ id, tool, args }: Call): string | undefined {
  try {
    return digest(canonicalize([id ?? null, tool, args ?? null]));
  } catch {
    return undefined;
  }
}

/** A session's pauses, each under the place at which the framework will deliver its answer. */
export class Pauses {
  readonly #documents: Documents;
  readonly #session: Session;

  constructor(documents: Documents, session: Session) {
    this.#documents = documents;
    this.#session = session;
  }

  at(place: string): Promise<Pause | undefined> {
    return this.#get<Pause>(place);
  }

  put(place: string, pause: Pause): Promise<void> {
    return this.#put(place, { ...pause }, pause.decision === null ? openSeconds : answeredSeconds);
  }

  async labelled(label: readonly string[]): Promise<string | undefined> {
    return (await this.#get<{ place: string }>(label))?.place;
  }

  label(label: readonly string[], place: string): Promise<void> {
    return this.#put(label, { place }, openSeconds);
  }

  async #get<Value>(key: Key): Promise<Value | undefined> {
    const stored = await this.#documents.get(this.#session, this.#name(key));
    if (stored === undefined) return undefined;
    const { version, ...value } = stored as JsonObject;
    if (version !== 1) throw new StoreError('A paused call was stored by a newer version of SecureToolKit.');
    return value as Value;
  }

  #put(key: Key, value: JsonObject, seconds: number): Promise<void> {
    return this.#documents.update(this.#session, this.#name(key), () => ({ version: 1, ...value }), { seconds });
  }

  #name(key: Key): string {
    return `pause-${digest(JSON.stringify([this.#session.id, key]))}`;
  }
}
