import { once } from 'node:events';
import type { NotificationMethod, SubscriptionsListenResult } from '@modelcontextprotocol/server';
import type { Upstream } from '../servers/upstream.js';
import { ignore } from '../waiting.js';
import { metaKeys, withoutOwnMeta } from '../wire/eras.js';
import { invalidParams } from '../wire/errors.js';
import { fieldsOf, isFields, type Fields } from '../wire/verbatim.js';
import type { Exchange } from './exchange.js';
import type { Scope } from './scope.js';

type ListName = 'tools' | 'prompts' | 'resources';

interface Listener {
  readonly exchange: Exchange;
  readonly lists: Fields;
  readonly resources: ReadonlyMap<string, Upstream>;
}

const listNames: readonly ListName[] = ['tools', 'prompts', 'resources'];
const maxResources = 1024;

/** Which changes the client hears of: in the earlier era all lists, and in the later what it listens for. */
export class Subscriptions {
  readonly #scope: Scope;
  readonly #listeners = new Set<Listener>();
  readonly #subscribed = new Map<string, Upstream>();
  readonly #announcing = new Set<ListName>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** Changes that come together are announced once. */
  listChanged(list: ListName): void {
    if (this.#announcing.has(list)) return;
    this.#announcing.add(list);
    setImmediate(() => {
      this.#announcing.delete(list);
      const method = `notifications/${list}/list_changed` as const;
      this.#scope.client.notify(method);
      for (const { exchange, lists } of this.#listeners)
        if (lists[`${list}ListChanged`] === true) tell(exchange, method, {});
    });
  }

  resourceUpdated(upstream: Upstream, params: Fields): void {
    const method = 'notifications/resources/updated';
    // A server may report a part of a resource, under a longer URI.
    const wanted = (resources: ReadonlyMap<string, Upstream>): boolean =>
      [...resources].some(([uri, owner]) => owner === upstream && String(params.uri).startsWith(uri));
    const own = { ...params, _meta: withoutOwnMeta(params._meta) };
    if (wanted(this.#subscribed)) this.#scope.client.notify(method, own);
    for (const { exchange, resources } of this.#listeners) if (wanted(resources)) tell(exchange, method, own);
  }

  async subscribe({ params }: Exchange): Promise<Fields> {
    const uri = String(params.value.uri);
    if (this.#subscribed.size >= maxResources)
      throw invalidParams(`At most ${maxResources} resources can be followed.`);
    if (!this.#subscribed.has(uri)) await this.#follow(params.value.uri, this.#subscribed);
    return {};
  }

  async unsubscribe({ params }: Exchange): Promise<Fields> {
    const uri = String(params.value.uri);
    const upstream = this.#subscribed.get(uri);
    this.#subscribed.delete(uri);
    await upstream?.following.remove(upstream.live, uri);
    return {};
  }

  /** Answers `subscriptions/listen`, when the client or the gateway has had enough. */
  async listen(exchange: Exchange): Promise<SubscriptionsListenResult> {
    const { notifications: wanted } = exchange.params.value;
    if (!isFields(wanted)) throw invalidParams('"notifications" must say what to listen for.');
    const uris = new Set<unknown>(Array.isArray(wanted.resourceSubscriptions) ? wanted.resourceSubscriptions : []);
    if (uris.size > maxResources) throw invalidParams(`At most ${maxResources} resources can be followed.`);

    const lists = Object.fromEntries(
      listNames
        .map((list) => `${list}ListChanged`)
        .filter((key) => wanted[key] === true)
        .map((key) => [key, true]),
    );
    const resources = new Map<string, Upstream>();
    for (const uri of uris)
      await this.#follow(uri, resources)
        .catch((error: unknown) => this.#scope.refuse(exchange.method, error))
        .catch(ignore);
    const notifications = { ...lists, resourceSubscriptions: resources.size === 0 ? undefined : [...resources.keys()] };
    tell(exchange, 'notifications/subscriptions/acknowledged', { notifications });

    const listener = { exchange, lists, resources };
    this.#listeners.add(listener);
    const { ending } = this.#scope;
    if (!exchange.signal.aborted) await once(exchange.signal, 'abort', { signal: ending }).catch(ignore);
    this.#listeners.delete(listener);
    if (!ending.aborted) for (const [uri, { following, live }] of resources) following.remove(live, uri).catch(ignore);
    return { _meta: { [metaKeys.subscription]: exchange.id } };
  }

  async #follow(uri: unknown, followed: Map<string, Upstream>): Promise<void> {
    const upstream = await this.#scope.resources.ownerOf(uri);
    await upstream.following.add(await upstream.ready(), String(uri));
    followed.set(String(uri), upstream);
  }
}

function tell(exchange: Exchange, method: NotificationMethod, params: Fields): void {
  exchange.notify(method, { ...params, _meta: { ...fieldsOf(params._meta), [metaKeys.subscription]: exchange.id } });
}
