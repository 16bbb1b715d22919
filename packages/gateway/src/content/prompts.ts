import type { Exchange } from '../client/exchange.js';
import type { Scope } from '../client/scope.js';
import type { Upstream } from '../servers/upstream.js';
import { codes, invalidParams } from '../wire/errors.js';
import { fieldsOf, isFields, objectsIn, type Fields } from '../wire/verbatim.js';
import { Denial } from './access.js';
import { fetchContent } from './fetch.js';
import { allPages, nextPage, type Listed, type Listing } from './paging.js';

const prompts: Listing = { kind: 'prompts', method: 'prompts/list', key: 'prompts' };
const maxArguments = 256;

/** Prompts, which take their server's prefix as tools do. Of two with one name, the earlier server's stands. */
export class Prompts {
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  async list(exchange: Exchange): Promise<Fields> {
    const { items, nextCursor } = await nextPage(this.#scope, prompts, exchange);
    const byName = new Map<string, Fields>();
    for (const listed of items.filter(this.#isShown))
      if (!byName.has(nameOf(listed))) byName.set(nameOf(listed), { ...listed.item, name: nameOf(listed) });
    return { prompts: [...byName.values()], nextCursor };
  }

  async get(exchange: Exchange): Promise<string> {
    const { name: prefixed, arguments: args } = exchange.params.value;
    const { upstream, name } = await this.ownerOf(prefixed);
    await this.#scope.access.requireTexts(upstream, 'prompts', promptArguments(args));
    const params = { name, arguments: args ?? undefined };
    const { value, text } = await fetchContent(this.#scope, upstream, 'prompts', params, exchange);
    this.#scope.resources.noteLinks(
      upstream,
      objectsIn(value.messages).map(({ content }) => content),
    );
    return text;
  }

  /** The server that lists the prompt and may be asked for it, and its own name for it. */
  async ownerOf(prefixed: unknown): Promise<{ upstream: Upstream; name: unknown }> {
    const found = (await allPages(this.#scope, prompts)).find((listed) => nameOf(listed) === prefixed);
    if (found !== undefined && this.#isShown(found)) return { upstream: found.upstream, name: found.item.name };
    throw new Denial('not-offered', "Prompt not found, or not allowed by the gateway's policy.", codes.invalidParams);
  }

  readonly #isShown = (listed: Listed): boolean => this.#scope.access.showsPrompt(listed.upstream, nameOf(listed));
}

/** The values of a prompt's arguments. Only text is allowed there, and anything else could hide some. */
export function promptArguments(args: unknown): string[] {
  const values = Object.values(fieldsOf(args));
  const isText = (value: unknown): value is string => typeof value === 'string';
  if (isFields(args ?? {}) && values.length <= maxArguments && values.every(isText)) return values;
  throw invalidParams(`"arguments" must be an object of at most ${maxArguments} text values.`);
}

function nameOf({ upstream, item }: Listed): string {
  return upstream.server.prefix + String(item.name);
}
