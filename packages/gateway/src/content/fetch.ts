import type { RequestMethod } from '@modelcontextprotocol/server';
import type { Exchange } from '../client/exchange.js';
import type { Scope } from '../client/scope.js';
import { markedError } from '../questions/from-servers.js';
import type { Upstream } from '../servers/upstream.js';
import { RpcError } from '../wire/errors.js';
import type { Fields, Verbatim } from '../wire/verbatim.js';
import type { Kind } from './access.js';
import { markRead } from './marks.js';

/** Passes on a request that has been allowed. The session is marked first, since an error can carry content too. */
export async function fetchContent(
  scope: Scope,
  upstream: Upstream,
  kind: Kind,
  params: Fields,
  exchange: Exchange,
): Promise<Verbatim> {
  const run = await upstream.ready();
  await markRead(scope, upstream, kind, true);
  try {
    return await run.request(exchange.method as RequestMethod, params, { caller: exchange });
  } catch (error) {
    throw error instanceof RpcError ? markedError(upstream.server.name, error) : error;
  }
}
