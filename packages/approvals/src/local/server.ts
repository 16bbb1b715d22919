import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Ledger, Person } from '@securetoolkit/guard';
import { approvalsPage } from '../page.js';
import { SignIn, type LinkOptions } from './sign-in.js';

export interface LocalOptions {
  readonly ledger: Ledger;
  readonly person: Person;
  /** By default, any free one. */
  readonly port?: number | undefined;
}

export interface LocalServer {
  /** A link that signs one browser in, once, within ten minutes. Never let a model read it. */
  link(options?: LinkOptions): string;
  /** Leaves the ledger open. */
  close(): Promise<void>;
}

async function listen(port: number, address: string): Promise<Server> {
  const server = createServer().listen(port, address);
  await once(server, 'listening');
  return server;
}

async function stop(server: Server): Promise<void> {
  server.close().closeAllConnections();
  await once(server, 'close');
}

/** `localhost` means either address, so whoever held the other one's port would be handed our links. */
async function listenOnLoopback(wanted: number): Promise<{ servers: Server[]; port: number }> {
  const first = await listen(wanted, '127.0.0.1');
  const { port } = first.address() as AddressInfo;
  try {
    return { servers: [first, await listen(port, '::1')], port };
  } catch (error) {
    const hasIPv6 = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    if (!hasIPv6) return { servers: [first], port };
    await stop(first);
    if (wanted === 0) return listenOnLoopback(0);
    throw error;
  }
}

/** Serves one person's page on loopback, with a sign-in of its own. Without a link, reaching the port shows nothing. */
export async function serveLocally({ ledger, person, port: wanted = 0 }: LocalOptions): Promise<LocalServer> {
  const { servers, port } = await listenOnLoopback(wanted);
  // WebAuthn refuses an IP address.
  const url = new URL(`http://localhost:${port}/${randomBytes(12).toString('base64url')}`);
  const signIn = new SignIn(person, url);
  const page = approvalsPage({ ledger, url, person: (request) => signIn.visitor(request) });
  const listener = getRequestListener(page.fetch, { overrideGlobalObjects: false });
  for (const server of servers) server.on('request', (request, response) => void listener(request, response));
  return {
    link: (options = {}) => signIn.link(options),
    async close() {
      await Promise.all(servers.map(stop));
    },
  };
}
