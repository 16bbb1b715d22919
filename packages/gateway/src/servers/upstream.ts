import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@securetoolkit/guard';
import type { Exchange } from '../client/exchange.js';
import type { Report } from '../report.js';
import { ignore } from '../waiting.js';
import type { Greeting } from '../wire/eras.js';
import { methodNotFound } from '../wire/errors.js';
import type { Notification } from '../wire/frame.js';
import type { Fields } from '../wire/verbatim.js';
import type { Connect } from './connect.js';
import { Following } from './following.js';
import { ServerFailure } from './link.js';
import { startFailure, toolsOf, type ToolDefinition } from './listing.js';
import { Run } from './run.js';
import type { Server } from './server.js';

/** The one client connection that a server works for. */
export interface Employer {
  readonly greeting: Greeting;
  /** `afresh` after a start, when its other lists may have changed too. */
  toolsListed(upstream: Upstream, afresh: boolean): void;
  notified(upstream: Upstream, notification: Notification, caller: Exchange | undefined): void;
  asked(
    upstream: Upstream,
    method: string,
    params: Fields,
    caller: Exchange | undefined,
    signal: AbortSignal,
  ): Promise<Fields | string>;
}

const firstDelay = 250;
const longestDelay = 30_000;
const probeMilliseconds = 10_000;
const relistMilliseconds = 50;

/** Keeps one server running for one client connection. A request that was under way when it failed is never sent again. */
export class Upstream {
  readonly server: Server;
  readonly following = new Following<Exchange>(() => void this.relist());
  /** As last listed. They stay while the server is down. */
  tools: readonly ToolDefinition[] | undefined;
  /** The current run, once it has listed its tools. */
  live: Run<Exchange> | undefined;
  readonly #connect: Connect;
  readonly #report: Report;
  readonly #closing = new Set<Promise<void>>();
  #employer: Employer | undefined;
  #run: Run<Exchange> | undefined;
  #starting: Promise<Run<Exchange>> | undefined;
  #relisting: Promise<void> | undefined;
  #stale = false;
  #probing: Promise<void> | undefined;
  #restart: NodeJS.Timeout | undefined;
  #delay = firstDelay;
  #stopped = false;

  /** Launches the server at once, so that it boots while the gateway does. */
  constructor(server: Server, connect: Connect, report: Report) {
    this.server = server;
    this.#connect = connect;
    this.#report = report;
    this.#run = this.#launch();
  }

  employ(employer: Employer): Promise<unknown> {
    this.#employer = employer;
    return this.ready();
  }

  /** The run, once it is up and its tools are as it last announced. A server that is down is started now. */
  async ready(): Promise<Run<Exchange>> {
    if (this.#probing !== undefined) await this.#probing;
    if (this.#relisting !== undefined) await this.#relisting;
    return this.live ?? (this.#starting ??= this.#start().finally(() => (this.#starting = undefined)));
  }

  /** Lists the tools again. Calls that come meanwhile share one more listing, so a flood of changes costs little. */
  relist(): Promise<void> {
    const run = this.live;
    if (this.#stale || run === undefined) {
      this.#stale = true;
      return this.#relisting ?? Promise.resolve();
    }
    this.#stale = true;
    const turn = this.#relisting?.then(() => sleep(relistMilliseconds)) ?? Promise.resolve();
    const relisting = turn
      .then(() => this.#list(run))
      .then(() => this.#employer?.toolsListed(this, false))
      .catch((error: unknown) => {
        if (run.dialogue.open)
          this.#report.warn(`The tools of "${this.server.name}" could not be listed: ${messageOf(error)}`);
      })
      .finally(() => {
        if (this.#relisting === relisting) this.#relisting = undefined;
      });
    return (this.#relisting = relisting);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#restart);
    await Promise.all([this.#run?.dialogue.close('was stopped'), ...this.#closing]);
  }

  async #start(): Promise<Run<Exchange>> {
    clearTimeout(this.#restart);
    // Two runs at once could fight over a port or a file.
    await Promise.all(this.#closing);
    if (this.#stopped || this.#employer === undefined) throw new ServerFailure(this.server.name, 'was stopped');
    const run = (this.#run ??= this.#launch());
    try {
      await run.greet(this.#employer.greeting);
      await this.following.restore(run);
      await this.#list(run);
    } catch (error) {
      const failure = startFailure(this.server, error);
      void run.dialogue.close(failure.problem);
      throw failure;
    }
    if (run.dialogue.open) this.live = run;
    this.#employer.toolsListed(this, true);
    if (this.#stale) {
      this.#stale = false;
      void this.relist();
    }
    return run;
  }

  async #list(run: Run<Exchange>): Promise<void> {
    this.#stale = false;
    this.tools = await toolsOf(run, this.server);
  }

  #launch(): Run<Exchange> {
    const launchedAt = performance.now();
    const run: Run<Exchange> = new Run<Exchange>(this.server, this.#connect, {
      notified: (notification, caller) => {
        if (notification.method === 'notifications/tools/list_changed') void this.relist();
        else if (notification.method === 'notifications/subscriptions/acknowledged') this.following.acknowledged();
        else this.#employer?.notified(this, notification, caller);
      },
      asked: (...question) => this.#employer?.asked(this, ...question) ?? Promise.reject(methodNotFound()),
      doubted: () => this.#probe(run),
      closed: (failure) => this.#lost(run, failure, performance.now() - launchedAt),
      logged: (line) => this.#report.log(`[${this.server.name}] ${line}`),
      warn: (message) => this.#report.warn(message),
    });
    return run;
  }

  #probe(run: Run<Exchange>): void {
    if (this.live !== run) return;
    this.#probing ??= run.alive(Math.min(this.server.timeout, probeMilliseconds)).then((alive) => {
      if (!alive) void run.dialogue.close('stopped answering');
      this.#probing = undefined;
    });
  }

  #lost(run: Run<Exchange>, failure: ServerFailure, lifetime: number): void {
    this.#run = this.live = undefined;
    const closing = run.dialogue.close(failure.problem).finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
    if (this.#stopped || this.#employer === undefined) return;
    this.#report.warn(failure.message);
    if (lifetime > longestDelay) this.#delay = firstDelay;
    this.#restart = setTimeout(() => void this.ready().catch(ignore), this.#delay);
    this.#delay = Math.min(2 * this.#delay, longestDelay);
  }
}
