import { once } from 'node:events';
import { serveHttp, serveStdio, type GatewayOptions } from '@securetoolkit/gateway';
import { InputError } from '@securetoolkit/guard';
import { loadPolicy } from '@securetoolkit/policy-file';
import { localPerson, openStore } from '../../opening.js';
import type { PolicyOptions, StoreOptions } from '../../options.js';
import { outliveReaders } from '../../output.js';
import { localPage } from '../../page.js';
import { warn } from '../../terminal.js';
import type { ServerCommandOptions } from './server-command.js';

export interface ProxyOptions extends PolicyOptions, StoreOptions, ServerCommandOptions {
  readonly http?: number;
  readonly host?: string;
  readonly url?: string;
  readonly issuer?: string;
  readonly audience?: string;
  readonly jwks?: string;
  readonly tenantClaim?: string;
  readonly maxSessions?: number;
  readonly maxSessionsPerUser?: number;
}

export async function proxy(command: readonly string[], options: ProxyOptions): Promise<void> {
  requireWith(options, 'http', ['host', 'url', 'issuer', 'maxSessions', 'maxSessionsPerUser']);
  requireWith(options, 'issuer', ['audience', 'jwks', 'tenantClaim']);
  if (options.env !== undefined && command.length === 0) {
    throw new InputError('--env is for a command after "--". A server in the policy has its own "env".');
  }
  // The client may go while calls are under way, and their outcomes must still be recorded.
  outliveReaders();

  const gateway: GatewayOptions = {
    policy: await loadPolicy(options.policy),
    command,
    variables: options.env,
    openStore: () => openStore(options),
    report: { warn, log: (line) => console.error(line) },
    ...(options.issuer === undefined && {
      page: (ledger) => localPage(ledger, localPerson()),
      pendingAdvice: adviceFor(options),
    }),
  };
  if (options.http !== undefined) return overHttp(gateway, options.http, options);
  await serveStdio({
    ...gateway,
    person: localPerson(),
    input: process.stdin,
    output: process.stdout,
    signal: nextStop(),
  });
}

async function overHttp(gateway: GatewayOptions, port: number, options: ProxyOptions): Promise<void> {
  const { host, url, issuer, audience, jwks, tenantClaim, maxSessions, maxSessionsPerUser } = options;
  const identity =
    issuer === undefined
      ? { person: localPerson(), token: process.env.SECURETOOLKIT_TOKEN }
      : { issuer, audience, jwks, tenantClaim };
  const served = await serveHttp({ ...gateway, port, host, url, identity, maxSessions, maxSessionsPerUser });
  const stop = nextStop();
  if (served.token !== undefined) console.error(`Authorization: Bearer ${served.token}`);
  console.error(`Listening at ${served.url}${url === undefined ? '' : ` (port ${served.port})`}`);
  await once(stop, 'abort');
  await served.close(nextStop());
}

/** The model reads this, so it names neither the store nor its folder. */
function adviceFor({ state, store }: StoreOptions): string | undefined {
  if (store === 'memory') return undefined;
  const option = store !== undefined ? '--store' : state !== undefined ? '--state' : undefined;
  return `The user can answer by running "securetoolkit approvals" at a terminal${option === undefined ? '' : `, with the gateway's ${option}`}.`;
}

function nextStop(): AbortSignal {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => stop.abort());
  return stop.signal;
}

/** An option that is silently ignored could leave someone thinking that tokens are checked. */
function requireWith(
  options: ProxyOptions,
  needed: keyof ProxyOptions,
  dependants: readonly (keyof ProxyOptions)[],
): void {
  const stray = options[needed] === undefined ? dependants.find((name) => options[name] !== undefined) : undefined;
  if (stray !== undefined)
    throw new InputError(`--${stray.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)} needs --${needed}.`);
}
