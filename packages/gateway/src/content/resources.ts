import type { Exchange } from '../client/exchange.js';
import type { Scope } from '../client/scope.js';
import type { Upstream } from '../servers/upstream.js';
import { codes, invalidParams } from '../wire/errors.js';
import { fieldsOf, objectsIn, type Fields } from '../wire/verbatim.js';
import { Denial } from './access.js';
import { fetchContent } from './fetch.js';
import { allPages, nextPage, type Listed, type Listing } from './paging.js';
import { fixedPart, isWebAddress } from './uris.js';

const resources: Listing = { kind: 'resources', method: 'resources/list', key: 'resources' };
const templates: Listing = { kind: 'resources', method: 'resources/templates/list', key: 'resourceTemplates' };
const maxRemembered = 20_000;

/** Resources, and which server each belongs to. A URI goes to one server only, since it may itself carry data. */
export class Resources {
  readonly #scope: Scope;
  /** The URIs that servers have listed or linked. */
  readonly #owners = new Map<string, Upstream>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  async list(exchange: Exchange): Promise<Fields> {
    const { items, nextCursor } = await nextPage(this.#scope, resources, exchange);
    const shown: Fields[] = [];
    for (const { upstream, item } of items) {
      if (this.#note(upstream, item.uri) && (await this.#scope.access.showsResource(upstream, String(item.uri))))
        shown.push(item);
    }
    return { resources: shown, nextCursor };
  }

  async listTemplates(exchange: Exchange): Promise<Fields> {
    const { items, nextCursor } = await nextPage(this.#scope, templates, exchange);
    return { resourceTemplates: items.map(({ item }) => item), nextCursor };
  }

  async read(exchange: Exchange): Promise<string> {
    const { uri } = exchange.params.value;
    return (await fetchContent(this.#scope, await this.ownerOf(uri), 'resources', { uri }, exchange)).text;
  }

  /** A result may link to resources that are not listed. A web address does not count: the model may have chosen it. */
  noteLinks(upstream: Upstream, content: unknown): void {
    for (const block of objectsIn(content)) {
      const uri = block.type === 'resource_link' ? block.uri : fieldsOf(block.resource).uri;
      if (typeof uri === 'string' && !isWebAddress(uri)) this.#note(upstream, uri);
    }
  }

  /** The server that may be asked for this URI. Throws if there is none. */
  async ownerOf(uri: unknown): Promise<Upstream> {
    const { access } = this.#scope;
    if (typeof uri !== 'string') throw invalidParams('"uri" must be text.');
    access.requireOutsideStore(uri);
    const known = this.#owners.get(uri);
    await known?.ready();
    const open = access.open('resources');
    const lister =
      open.find((upstream) => upstream === known) ??
      (await allPages(this.#scope, resources)).find(({ item }) => item.uri === uri)?.upstream;
    if (lister !== undefined) {
      await access.requireListed(lister, uri);
      return lister;
    }
    const filled = bestTemplate(await allPages(this.#scope, templates), uri);
    if (filled !== undefined) {
      await access.requireFilled(filled.upstream, fixedOf(filled), uri);
      return filled.upstream;
    }
    const [trusted, second] = open.filter(({ server }) => server.pass.resources === true);
    if (trusted !== undefined && second === undefined) return trusted;
    throw new Denial(
      'not-offered',
      "Resource not found, or not allowed by the gateway's policy.",
      codes.invalidParams,
      { uri },
    );
  }

  async ownerOfTemplate(template: unknown): Promise<Upstream> {
    const found = (await allPages(this.#scope, templates)).find(({ item }) => item.uriTemplate === template);
    return found?.upstream ?? this.ownerOf(template);
  }

  /** The first server to name a URI keeps it. False for any other. */
  #note(upstream: Upstream, uri: unknown): boolean {
    if (typeof uri !== 'string') return false;
    if (this.#owners.size >= maxRemembered) this.#owners.delete(this.#owners.keys().next().value ?? '');
    if (!this.#owners.has(uri)) this.#owners.set(uri, upstream);
    return this.#owners.get(uri) === upstream;
  }
}

/** The template with the longest fixed part that fits. Its server judges the rest: the SDK's matching backtracks. */
function bestTemplate(patterns: readonly Listed[], uri: string): Listed | undefined {
  return patterns
    .filter((pattern) => uri.startsWith(fixedOf(pattern)))
    .sort((left, right) => fixedOf(right).length - fixedOf(left).length)[0];
}

function fixedOf({ item }: Listed): string {
  return fixedPart(String(item.uriTemplate));
}
