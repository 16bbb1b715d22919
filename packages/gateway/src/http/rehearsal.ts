import { randomUUID } from 'node:crypto';
import { Client } from '../client/client.js';
import { Connection } from '../client/connection.js';
import type { Gateway } from '../gateway.js';
import type { Upstream } from '../servers/upstream.js';
import { ignore } from '../waiting.js';
import { capableGreeting } from '../wire/eras.js';

/** Starts the servers once with no client, so that a policy that does not fit them stops the gateway before it listens. */
export async function rehearse(gateway: Gateway, upstreams: readonly Upstream[]): Promise<void> {
  const session = await gateway.guard.session({ id: randomUUID(), user: 'securetoolkit' });
  const nobody = new Client(capableGreeting, false, { send: ignore, congested: true });
  const connection = new Connection({ gateway, session, upstreams }, nobody);
  await connection.started.finally(() => connection.close());
}
