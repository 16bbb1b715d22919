import { InputError, type Person } from '@securetoolkit/guard';
import type { GatewayOptions } from '../gateway.js';
import { isLoopback } from './identity.js';
import type { JwtOptions } from './jwt.js';
import type { SessionLimits } from './sessions.js';

/** One token, for one person. */
export interface TokenOptions {
  readonly person: Person;
  /** At least 32 characters. By default one is generated, which is allowed on loopback only. */
  readonly token?: string | undefined;
}

export interface HttpOptions extends GatewayOptions, SessionLimits {
  /** With 0, any free port. */
  readonly port: number;
  /** The address to listen on. By default 127.0.0.1. */
  readonly host?: string | undefined;
  /** Where clients reach the gateway, such as https://mcp.example.com/mcp. It is needed beyond loopback. */
  readonly url?: string | undefined;
  readonly identity: JwtOptions | TokenOptions;
}

export interface HttpGateway {
  readonly url: string;
  readonly port: number;
  /** The token, if one was generated. */
  readonly token: string | undefined;
  /** Stops listening, lets calls that are under way finish for up to 25 seconds or until `now` aborts, and stops the servers. */
  close(now?: AbortSignal): Promise<void>;
}

export const defaultHost = '127.0.0.1';

/** Refuses a set-up that would be open to more people than it seems. */
export function checkHttpOptions({ host = defaultHost, url, identity, page }: HttpOptions): void {
  const given = url === undefined ? undefined : URL.parse(url);
  if (
    given === null ||
    (given !== undefined && (!/^https?:$/.test(given.protocol) || given.href !== given.origin + given.pathname))
  ) {
    throw new InputError('--url must be an http or https URL without a query, such as https://mcp.example.com/mcp.');
  }
  const local = isLoopback(host) && (given === undefined || isLoopback(given.hostname));
  if (!local && given === undefined)
    throw new InputError(`Listening on ${host} needs --url, the URL at which clients reach the gateway.`);
  if ('issuer' in identity) {
    if (page !== undefined)
      throw new InputError("A local approval page is one person's, so it cannot serve an issuer's users.");
  } else if (identity.token === undefined) {
    if (!local)
      throw new InputError('Beyond loopback, give --issuer, or set SECURETOOLKIT_TOKEN to a token of your own.');
  } else if (!/^[!-~]{32,}$/.test(identity.token)) {
    throw new InputError('SECURETOOLKIT_TOKEN needs at least 32 characters and no spaces. Try "openssl rand -hex 32".');
  }
}
