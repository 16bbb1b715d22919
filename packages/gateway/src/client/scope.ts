import { InputError, messageOf, type AuditFacts, type Person, type Session } from '@securetoolkit/guard';
import { Access, Denial } from '../content/access.js';
import { Prompts } from '../content/prompts.js';
import { Resources } from '../content/resources.js';
import type { Gateway } from '../gateway.js';
import { relayElicitation, relaySampling } from '../questions/from-servers.js';
import type { ApprovalPage } from '../questions/page.js';
import { Roots } from '../questions/roots.js';
import type { Employer, Upstream } from '../servers/upstream.js';
import { Toolset } from '../tools/toolset.js';
import { atMost, ignore } from '../waiting.js';
import { severityOf } from '../wire/eras.js';
import { methodNotFound } from '../wire/errors.js';
import type { Notification } from '../wire/frame.js';
import type { Fields } from '../wire/verbatim.js';
import type { Client } from './client.js';
import type { Exchange } from './exchange.js';
import { Subscriptions } from './subscriptions.js';

export interface ScopeParts {
  readonly gateway: Gateway;
  readonly session: Session;
  /** This connection's own. No server works for two, so nothing that one says can reach another user. */
  readonly upstreams: readonly Upstream[];
}

/** Once one server is up, how long the others may keep the client waiting. Later ones announce themselves. */
const stragglerMilliseconds = 5000;

/** All that belongs to one connection, and where each thing that its servers say goes. */
export class Scope implements Employer {
  readonly policy: Gateway['policy'];
  readonly guard: Gateway['guard'];
  readonly catalog: Gateway['catalog'];
  readonly report: Gateway['report'];
  readonly page: ApprovalPage | undefined;
  /** Follows the guard's word that an approval is pending. */
  readonly pendingAdvice: string;
  readonly session: Session;
  readonly person: Person;
  readonly storePaths: readonly string[];
  readonly upstreams: readonly Upstream[];
  readonly client: Client;
  /** Aborts when the connection stops taking requests, which ends every wait for a person. */
  readonly ending: AbortSignal;
  readonly toolset: Toolset;
  readonly access = new Access(this);
  readonly resources = new Resources(this);
  readonly prompts = new Prompts(this);
  readonly roots = new Roots(this);
  readonly subscriptions = new Subscriptions(this);
  #started = false;

  constructor({ gateway, session, upstreams }: ScopeParts, client: Client, ending: AbortSignal) {
    ({
      policy: this.policy,
      guard: this.guard,
      catalog: this.catalog,
      report: this.report,
      page: this.page,
      pendingAdvice: this.pendingAdvice,
      storePaths: this.storePaths,
    } = gateway);
    this.session = session;
    this.person = { user: session.user, tenant: session.tenant };
    this.upstreams = upstreams;
    this.client = client;
    this.ending = ending;
    this.toolset = new Toolset(upstreams, this.catalog, this.report, () => this.subscriptions.listChanged('tools'));
  }

  get greeting(): Client['greeting'] {
    return this.client.greeting;
  }

  /** Greets the servers and loads their tools. Throws an `InputError` if the policy does not fit them, or if no program starts. */
  async start(): Promise<void> {
    const starts = this.upstreams.map((upstream) => upstream.employ(this));
    const all = Promise.allSettled(starts);
    await Promise.any(starts).catch(ignore);
    await atMost(stragglerMilliseconds, all);
    // An HTTP server may well come back. A program that has never started is a mistake in the set-up.
    if (this.upstreams.every(({ tools, server }) => tools === undefined && 'command' in server.address)) {
      throw new InputError(
        (await all).map((start) => (start.status === 'rejected' ? messageOf(start.reason) : '')).join('\n'),
      );
    }
    this.toolset.load();
    this.#started = true;
  }

  /** Records what the gateway refused by itself, which the guard would otherwise never hear of. */
  audit(facts: AuditFacts): Promise<void> {
    return this.guard.documents.update(this.person, 'gateway-refusal', ignore, { audit: facts });
  }

  /** Throws the error again, once it is in the audit log if it is a denial. */
  async refuse(method: string, error: unknown): Promise<never> {
    if (error instanceof Denial)
      await this.audit({ event: 'decision', outcome: 'denied', tool: method, reasons: [error.reason] });
    throw error;
  }

  toolsListed({ live }: Upstream, afresh: boolean): void {
    this.toolset.update();
    if (!afresh || !this.#started) return;
    for (const list of ['prompts', 'resources'] as const)
      if (live?.capabilities[list] !== undefined) this.subscriptions.listChanged(list);
  }

  notified(upstream: Upstream, { method, params }: Notification, caller: Exchange | undefined): void {
    if (method === 'notifications/prompts/list_changed') this.subscriptions.listChanged('prompts');
    else if (method === 'notifications/resources/list_changed') this.subscriptions.listChanged('resources');
    else if (method === 'notifications/resources/updated') this.subscriptions.resourceUpdated(upstream, params.value);
    else if (method === 'notifications/elicitation/complete') this.client.notify(method, params.text);
    else if (method === 'notifications/message') {
      const listener = caller ?? this.client;
      const wanted = severityOf(listener.logLevel);
      if (wanted !== -1 && severityOf(params.value.level) >= wanted) listener.notify(method, params.text);
    }
  }

  asked(
    upstream: Upstream,
    method: string,
    params: Fields,
    caller: Exchange | undefined,
    signal: AbortSignal,
  ): Promise<string> {
    const question = { upstream, params, caller, signal };
    if (method === 'elicitation/create') return relayElicitation(this, question);
    if (method === 'sampling/createMessage')
      return relaySampling(this, question).catch((error: unknown) => this.refuse(method, error));
    return method === 'roots/list' ? this.roots.relay(question) : Promise.reject(methodNotFound());
  }
}
