import type { Exchange } from '../client/exchange.js';
import type { Scope } from '../client/scope.js';
import type { Upstream } from '../servers/upstream.js';
import { codes, invalidParams, RpcError } from '../wire/errors.js';
import { fieldsOf, objectsIn, type Fields } from '../wire/verbatim.js';
import { fetchContent } from './fetch.js';
import { allPages, nextPage, type Listed, type Listing } from './paging.js';
import { fixedPart, isWebAddress, namesAny, staysOnServer } from './uris.js';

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
    return {
      resources: items.filter(({ upstream, item }) => this.#note(upstream, item.uri)).map(({ item }) => item),
      nextCursor,
    };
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
    const { access, upstreams, storePaths } = this.#scope;
    if (typeof uri !== 'string') throw invalidParams('"uri" must be text.');
    if (namesAny(uri, storePaths)) throw new RpcError(codes.refused, "The resource is in the gateway's own store.");
    await this.#owners.get(uri)?.ready();
    const open = access.open(upstreams, 'resources');
    const known = this.#owners.get(uri);
    if (known !== undefined && open.includes(known)) return known;

    const [listed, patterns] = await Promise.all([allPages(this.#scope, resources), allPages(this.#scope, templates)]);
    const lister = listed.find(({ item }) => item.uri === uri)?.upstream;
    if (lister !== undefined) return lister;
    const filled = bestTemplate(patterns, uri);
    if (filled !== undefined) {
      const { upstream, item } = filled;
      if (upstream.server.pass.resources !== true && !staysOnServer(String(item.uriTemplate), uri)) {
        throw access.refuse(upstream, 'resources', 'a template of its lets the client choose a host, a page or a file');
      }
      await access.requireFreeText(upstream, 'resources');
      return upstream;
    }
    const [trusted, second] = open.filter(({ server }) => server.pass.resources === true);
    if (trusted !== undefined && second === undefined) return trusted;
    throw new RpcError(codes.invalidParams, "Resource not found, or not allowed by the gateway's policy.", { uri });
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

/** The template with the longest fixed part that fits. Its server judges the rest. */
function bestTemplate(patterns: readonly Listed[], uri: string): Listed | undefined {
  const fixed = ({ item }: Listed): string => fixedPart(String(item.uriTemplate));
  return patterns
    .filter((pattern) => uri.startsWith(fixed(pattern)))
    .sort((left, right) => fixed(right).length - fixed(left).length)[0];
}
