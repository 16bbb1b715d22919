import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Exchange } from '../client/exchange.js';
import type { Scope } from '../client/scope.js';
import type { Upstream } from '../servers/upstream.js';
import { atMost, ignore } from '../waiting.js';
import { methodNotFound } from '../wire/errors.js';
import { objectsIn, type Verbatim } from '../wire/verbatim.js';
import type { ServerQuestion } from './from-servers.js';

const catchUpMilliseconds = 1000;

/** Relays the client's roots to servers. */
export class Roots {
  readonly #scope: Scope;
  /** Servers that asked a client of the later era while it had no request open, and so could not be asked. */
  readonly #behind = new Set<Upstream>();
  #latest: Verbatim | undefined;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  get owed(): boolean {
    return this.#behind.size > 0;
  }

  async relay({ upstream, params, caller, signal }: ServerQuestion): Promise<string> {
    const { client } = this.#scope;
    if ((caller ?? client.greeting).capabilities.roots === undefined) throw methodNotFound();
    const unreachable = client.modern && caller?.canAsk !== true;
    if (unreachable && this.#latest === undefined) {
      this.#behind.add(upstream);
      return '{"roots":[]}';
    }
    const roots =
      (unreachable ? this.#latest : undefined) ?? (await (caller ?? client).ask('roots/list', params, signal));
    this.#checkBase(upstream, roots);
    return roots.text;
  }

  /** Uses a request that can carry a question to fetch the roots, and tells the servers that wanted them. */
  async catchUp(exchange: Exchange): Promise<void> {
    const behind = [...this.#behind];
    this.#behind.clear();
    this.#latest = await exchange.ask('roots/list', {}, exchange.signal).catch(ignore);
    if (this.#latest === undefined) return;
    for (const upstream of behind) this.#checkBase(upstream, this.#latest);
    this.changed(behind);
    // By the time that it answers a ping, a server has usually asked again.
    await Promise.all(
      behind.flatMap(({ live }) => (live === undefined ? [] : [atMost(catchUpMilliseconds, live.request('ping', {}))])),
    );
  }

  changed(upstreams: readonly Upstream[]): void {
    for (const { live } of upstreams) {
      if (live?.dialogue.modern === false) void live.dialogue.notify('notifications/roots/list_changed');
    }
  }

  /** A server such as the filesystem's reads a relative path against its first root, whatever the policy says. */
  #checkBase({ server }: Upstream, roots: Verbatim): void {
    const [first] = objectsIn(roots.value.roots);
    if (server.base === undefined || first === undefined || isFolder(first.uri, server.base)) return;
    this.#scope.catalog.forgetBase(server);
    this.#scope.report.warn(
      `The client gave "${server.name}" a root other than its "base", so its relative paths are now in doubt.`,
    );
  }
}

function isFolder(uri: unknown, folder: string): boolean {
  try {
    return relative(fileURLToPath(String(uri)), folder) === '';
  } catch {
    return false;
  }
}
