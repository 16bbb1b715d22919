import type { Exchange } from '../client/exchange.js';
import type { Scope } from '../client/scope.js';
import type { Upstream } from '../servers/upstream.js';
import { invalidParams } from '../wire/errors.js';
import { fieldsOf, objectsIn, type Fields } from '../wire/verbatim.js';
import { fetchContent } from './fetch.js';
import { allPages, nextPage, type Listed, type Listing } from './paging.js';

const prompts: Listing = { kind: 'prompts', method: 'prompts/list', key: 'prompts' };

/** Prompts, which take their server's prefix as tools do. Of two with one name, the earlier server's stands. */
export class Prompts {
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  async list(exchange: Exchange): Promise<Fields> {
    const { items, nextCursor } = await nextPage(this.#scope, prompts, exchange);
    const byName = new Map<string, Fields>();
    for (const listed of items)
      if (!byName.has(nameOf(listed))) byName.set(nameOf(listed), { ...listed.item, name: nameOf(listed) });
    return { prompts: [...byName.values()], nextCursor };
  }

  async get(exchange: Exchange): Promise<string> {
    const { name: prefixed, arguments: args } = exchange.params.value;
    const { upstream, name } = await this.ownerOf(prefixed);
    const given = args === undefined ? undefined : fieldsOf(args);
    if (Object.keys(given ?? {}).length > 0) await this.#scope.access.requireFreeText(upstream, 'prompts');
    const { value, text } = await fetchContent(this.#scope, upstream, 'prompts', { name, arguments: given }, exchange);
    this.#scope.resources.noteLinks(
      upstream,
      objectsIn(value.messages).map(({ content }) => content),
    );
    return text;
  }

  /** The server that lists the prompt and may be asked for it, and its own name for it. */
  async ownerOf(prefixed: unknown): Promise<{ upstream: Upstream; name: unknown }> {
    const found = (await allPages(this.#scope, prompts)).find((listed) => nameOf(listed) === prefixed);
    if (found === undefined) throw invalidParams("Prompt not found, or not allowed by the gateway's policy.");
    return { upstream: found.upstream, name: found.item.name };
  }
}

function nameOf({ upstream, item }: Listed): string {
  return upstream.server.prefix + String(item.name);
}
