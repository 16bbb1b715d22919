import { messageOf, type Person } from '@securetoolkit/guard';
import { rejectionSeconds, type Gateway } from '../gateway.js';
import type { Greeting } from '../wire/eras.js';
import { Records } from './records.js';
import { Refusal } from './refusal.js';
import { HttpSession } from './session.js';

export interface SessionLimits {
  /** How many sessions one replica holds. Each has its own run of every server. By default 100. */
  readonly maxSessions?: number | undefined;
  /** By default 20. */
  readonly maxSessionsPerUser?: number | undefined;
  /** After this long without a request, a session's servers are stopped. By default an hour. */
  readonly idleSeconds?: number | undefined;
}

const renewMilliseconds = 60_000;

/** The sessions that this replica holds. One that is evicted, or that began on another replica, is opened again from the store. */
export class Sessions {
  readonly #gateway: Gateway;
  readonly #lineage: string;
  readonly #limits: SessionLimits;
  readonly #held = new Map<string, HttpSession>();
  readonly #closing = new Set<Promise<void>>();
  readonly #sweeping: NodeJS.Timeout;
  #closed = false;

  constructor(gateway: Gateway, lineage: string, limits: SessionLimits) {
    this.#gateway = gateway;
    this.#lineage = lineage;
    this.#limits = limits;
    const idle = (limits.idleSeconds ?? 3600) * 1000;
    const sweep = (): void => {
      for (const [key, session] of this.#held) if (!session.busy && Date.now() - session.usedAt > idle) this.#drop(key);
    };
    this.#sweeping = setInterval(sweep, Math.min(idle, renewMilliseconds));
  }

  async create(person: Person, greeting: Greeting): Promise<HttpSession> {
    const id = await this.#records(person).create(greeting);
    return this.#hold(keyOf(person, id), person, id, greeting, false);
  }

  /** Another user's session is not found, exactly as one that never existed. */
  async find(person: Person, id: string): Promise<HttpSession> {
    const key = keyOf(person, id);
    const recent = this.#recent(key);
    if (recent !== undefined) return recent;
    const greeting = await this.#records(person).renew(id);
    if (greeting !== undefined) return this.#hold(key, person, id, greeting, false);
    this.#drop(key);
    throw new Refusal(404, 'The session was not found. Start another with "initialize".');
  }

  /** For the later era. Clients that can do the same things share a run of the servers, and all share the guard's session. */
  async conversation(person: Person, greeting: Greeting): Promise<HttpSession> {
    const key = keyOf(person, greeting.capabilities);
    return (
      this.#recent(key) ??
      this.#hold(key, person, await this.#records(person).conversation(this.#lineage), greeting, true)
    );
  }

  async end(person: Person, id: string): Promise<void> {
    await this.find(person, id);
    await this.#records(person).remove(id);
    this.#drop(keyOf(person, id));
  }

  /** Their records stay, so that clients go on with another replica. */
  async close(patience: Promise<unknown>): Promise<void> {
    this.#closed = true;
    clearInterval(this.#sweeping);
    for (const key of this.#held.keys()) this.#drop(key, patience);
    await Promise.all(this.#closing);
  }

  #records(person: Person): Records {
    return new Records(this.#gateway.guard.documents, person);
  }

  #recent(key: string): HttpSession | undefined {
    const session = this.#held.get(key);
    return session !== undefined && Date.now() - session.renewedAt < renewMilliseconds ? session : undefined;
  }

  async #hold(key: string, person: Person, id: string, greeting: Greeting, modern: boolean): Promise<HttpSession> {
    const guarded = await this.#gateway.guard.session({ ...person, id, lineage: this.#lineage, rejectionSeconds });
    if (this.#closed) throw new Refusal(503, 'The gateway is stopping.');
    const held = this.#held.get(key);
    if (held?.guarded.id === id) {
      held.renewedAt = Date.now();
      return held;
    }
    this.#drop(key);
    const { maxSessions = 100, maxSessionsPerUser = 20 } = this.#limits;
    this.#makeRoom(
      maxSessionsPerUser,
      429,
      ({ guarded: { user, tenant } }) => user === guarded.user && tenant === guarded.tenant,
    );
    this.#makeRoom(maxSessions, 503, () => true);
    const session = new HttpSession(this.#gateway, this.#records(person), guarded, greeting, modern);
    this.#held.set(key, session);
    return session;
  }

  /** The session that has been idle for longest makes way. One with a request under way never does. */
  #makeRoom(limit: number, status: number, counts: (session: HttpSession) => boolean): void {
    const counted = [...this.#held].filter(([, session]) => counts(session));
    if (counted.length < limit) return;
    const [oldest] = counted.filter(([, { busy }]) => !busy).sort(([, left], [, right]) => left.usedAt - right.usedAt);
    if (oldest === undefined) throw new Refusal(status, `All ${limit} sessions are busy.`, { 'retry-after': '5' });
    this.#drop(oldest[0]);
  }

  #drop(key: string, patience?: Promise<unknown>): void {
    const session = this.#held.get(key);
    if (session === undefined) return;
    this.#held.delete(key);
    const closing = session
      .close(patience)
      .catch((error: unknown) => this.#gateway.report.warn(`A session did not close cleanly: ${messageOf(error)}`))
      .finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
  }
}

function keyOf({ user, tenant }: Person, name: unknown): string {
  return JSON.stringify([user, tenant, name]);
}
