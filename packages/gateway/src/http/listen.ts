import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@securetoolkit/guard';
import { openGateway, type Gateway } from '../gateway.js';
import { atMost, ignore } from '../waiting.js';
import { RpcError } from '../wire/errors.js';
import type { Fields } from '../wire/verbatim.js';
import { Door } from './door.js';
import { refuse, serveEndpoint } from './endpoint.js';
import { fixedToken, type Verify } from './identity.js';
import { checkHttpOptions, defaultHost, type HttpGateway, type HttpOptions } from './options.js';
import { Refusal } from './refusal.js';
import { rehearse } from './rehearsal.js';
import { Sessions } from './sessions.js';

/** Under the 30 seconds that container platforms allow. */
const drainMilliseconds = 25_000;

export async function listen(options: HttpOptions): Promise<HttpGateway> {
  checkHttpOptions(options);
  const { host = defaultHost, identity, policy } = options;
  const { verifierFor, token } = await prepareIdentity(identity);
  const { gateway, upstreams } = await openGateway(options);
  // Longer than a load balancer keeps an idle connection, so that it never sends on one that we are closing.
  const server = createServer({ keepAliveTimeout: 65_000 });
  try {
    await rehearse(gateway, upstreams);
    await once(server.listen(options.port, host), 'listening');
  } catch (error) {
    await Promise.all(upstreams.map((upstream) => upstream.stop()));
    await gateway.close();
    throw error;
  }

  const { port } = server.address() as AddressInfo;
  const url = new URL(options.url ?? `http://${host.includes(':') ? `[${host}]` : host}:${port}/mcp`);
  const jwt = 'issuer' in identity ? identity : undefined;
  const door = new Door(url, verifierFor(url), jwt?.issuer, gateway.report);
  // Replicas must agree on it, though their ports and folders may differ.
  const sessions = new Sessions(gateway, `http:${jwt?.audience ?? options.url ?? policy.source?.file ?? ''}`, options);
  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    route(gateway, door, sessions, request, response).catch((error: unknown) => {
      if (!(error instanceof RpcError) && !response.destroyed)
        gateway.report.warn(`A request failed: ${messageOf(error)}`);
      refuse(
        response,
        error instanceof RpcError ? error : new Refusal(503, 'The gateway cannot serve the request just now.'),
      );
    });
  });
  let closed: Promise<void> | undefined;
  return { url: url.href, port, token, close: (now) => (closed ??= shutDown(server, sessions, gateway, now)) };
}

async function prepareIdentity(
  identity: HttpOptions['identity'],
): Promise<{ verifierFor: (url: URL) => Verify; token?: string }> {
  if ('issuer' in identity) {
    const { keysOf, jwtVerifier } = await import('./jwt.js');
    const keys = await keysOf(identity);
    return { verifierFor: (url) => jwtVerifier(identity, keys, identity.audience ?? url.href) };
  }
  const token = identity.token ?? randomBytes(32).toString('base64url');
  return { verifierFor: () => fixedToken(token, identity.person), ...(identity.token === undefined && { token }) };
}

async function route(
  gateway: Gateway,
  door: Door,
  sessions: Sessions,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [path = ''] = (request.url ?? '').split('?');
  const reply = (body: Fields): void =>
    void response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  // Probes come by address and without a token, and learn nothing else.
  if (path === '/readyz') await gateway.guard.ping();
  if (path === '/healthz' || path === '/readyz') {
    reply({ status: 'ok' });
    return;
  }

  door.checkSite(request);
  const metadata = door.metadataAt(path);
  if (metadata !== undefined) {
    reply(metadata);
    return;
  }
  if (path !== door.url.pathname && path !== '/mcp') throw new Refusal(404, `MCP is served at ${door.url.pathname}.`);
  const bearer = await door.identify(request);
  await serveEndpoint(sessions, { request, response, bearer, tools: gateway.guard.tools });
}

async function shutDown(
  server: Server,
  sessions: Sessions,
  gateway: Gateway,
  now: AbortSignal | undefined,
): Promise<void> {
  const closed = once(server.close(), 'close');
  await sessions.close(sleep(drainMilliseconds, undefined, { ref: false, signal: now }).catch(ignore));
  // The last responses may still be on their way out.
  const closing = setInterval(() => server.closeIdleConnections(), 10);
  await atMost(2000, closed);
  clearInterval(closing);
  server.closeAllConnections();
  await gateway.close();
}
