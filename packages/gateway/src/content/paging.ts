import type { RequestMethod } from '@modelcontextprotocol/server';
import { messageOf } from '@securetoolkit/guard';
import type { Exchange } from '../client/exchange.js';
import type { Scope } from '../client/scope.js';
import type { Upstream } from '../servers/upstream.js';
import { invalidParams } from '../wire/errors.js';
import { isFields, objectsIn, type Fields } from '../wire/verbatim.js';
import type { Kind } from './access.js';
import { markRead } from './marks.js';

export interface Listing {
  readonly kind: Kind;
  readonly method: RequestMethod;
  /** The member of the result that holds the items. */
  readonly key: string;
}

export interface Listed {
  readonly upstream: Upstream;
  readonly item: Fields;
}

/** How long one of several servers may hold up a list. */
const sharedMilliseconds = 10_000;

/** The next page of each server that has one, as one page. Its cursor holds theirs. */
export async function nextPage(
  scope: Scope,
  listing: Listing,
  exchange: Exchange,
): Promise<{ items: Listed[]; nextCursor: string | undefined }> {
  const cursors = readCursor(exchange.params.value.cursor);
  const next = new Map<string, string>();
  const items = await fromEach(scope, listing, async (upstream, timeout) => {
    const { name } = upstream.server;
    if (cursors?.has(name) === false) return [];
    const run = await upstream.ready();
    const { value } = await run.request(listing.method, { cursor: cursors?.get(name) }, { caller: exchange, timeout });
    const page = objectsIn(value[listing.key]);
    if (page.length > 0) await markRead(scope, upstream, listing.kind);
    if (typeof value.nextCursor === 'string') next.set(name, value.nextCursor);
    return page;
  });
  return {
    items,
    nextCursor:
      next.size === 0 ? undefined : Buffer.from(JSON.stringify(Object.fromEntries(next))).toString('base64url'),
  };
}

/** Every item of every server, for the gateway's own use. */
export function allPages(scope: Scope, listing: Listing): Promise<Listed[]> {
  return fromEach(scope, listing, async (upstream, timeout) =>
    (await upstream.ready()).list(listing.method, listing.key, { timeout }),
  ).catch(() => []);
}

/** A server that fails costs only its own items, unless it is the only one. */
async function fromEach(
  scope: Scope,
  { kind, key }: Listing,
  list: (upstream: Upstream, timeout: number) => Promise<Fields[]>,
): Promise<Listed[]> {
  const open = scope.access.open(kind);
  const lists = open.map(async (upstream) => {
    const { name, timeout } = upstream.server;
    try {
      return (await list(upstream, open.length === 1 ? timeout : Math.min(timeout, sharedMilliseconds))).map(
        (item) => ({ upstream, item }),
      );
    } catch (error) {
      if (open.length === 1) throw error;
      scope.report.warn(`The ${key} of "${name}" could not be listed: ${messageOf(error)}`);
      return [];
    }
  });
  return (await Promise.all(lists)).flat();
}

function readCursor(cursor: unknown): ReadonlyMap<string, unknown> | undefined {
  if (cursor === undefined || cursor === null) return undefined;
  try {
    const cursors: unknown = JSON.parse(Buffer.from(cursor as string, 'base64url').toString());
    if (isFields(cursors)) return new Map(Object.entries(cursors));
  } catch {
    // Refused below.
  }
  throw invalidParams('"cursor" is not one that this gateway gave.');
}
