import { createHash } from 'node:crypto';
import { canonicalize } from '@securetoolkit/requests';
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

/** Outlasts the longest question. */
const openSeconds = 8 * 24 * 3600;
/** Ends before the call's stored outcome does, so that a replayed answer can never run the call again. */
const answeredSeconds = 23 * 3600;

function digest(text: string): string {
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

  async at(place: string): Promise<Pause | undefined> {
    return read(await this.#documents.get(this.#session, this.#name(place)));
  }

  async put(place: string, pause: Pause): Promise<void> {
    const seconds = pause.decision === null ? openSeconds : answeredSeconds;
    await this.#documents.update(this.#session, this.#name(place), () => ({ version: 1, ...pause }), { seconds });
  }

  #name(place: string): string {
    return `pause-${digest(JSON.stringify([this.#session.id, place]))}`;
  }
}

function read(stored: unknown): Pause | undefined {
  if (stored === undefined) return undefined;
  const { version, ...pause } = stored as Pause & { readonly version: number };
  if (version !== 1) throw new StoreError('A paused call was stored by a newer version of SecureToolKit.');
  return pause;
}
