import type { IncomingMessage } from 'node:http';
import { messageOf } from '@securetoolkit/guard';
import type { Report } from '../report.js';
import type { Fields } from '../wire/verbatim.js';
import { isLoopback, type Bearer, type Verify } from './identity.js';
import { Refusal } from './refusal.js';

const wellKnown = '/.well-known/oauth-protected-resource';

/** Decides who gets in. */
export class Door {
  /** Where clients reach the gateway. */
  readonly url: URL;
  readonly #verify: Verify;
  readonly #issuer: string | undefined;
  readonly #report: Report;

  constructor(url: URL, verify: Verify, issuer: string | undefined, report: Report) {
    this.url = url;
    this.#verify = verify;
    this.#issuer = issuer;
    this.#report = report;
  }

  /** A web page can point a name of its own at this address, or post to it from afar. Neither gets further. */
  checkSite({ headers: { host = '', origin } }: IncomingMessage): void {
    const named = /^[\w.:[\]-]+$/.test(host) ? URL.parse(`http://${host}`) : null;
    if (named === null || (named.hostname !== this.url.hostname && !isLoopback(named.hostname))) {
      throw new Refusal(403, 'The Host header does not name this gateway.');
    }
    if (
      origin !== undefined &&
      origin !== this.url.origin &&
      !(isLoopback(named.hostname) && origin === named.origin)
    ) {
      throw new Refusal(403, 'Requests from other origins are not accepted.');
    }
  }

  async identify({ headers }: IncomingMessage): Promise<Bearer> {
    const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
    const bearer =
      token === undefined
        ? undefined
        : await this.#verify(token).catch((error: unknown) => {
            this.#report.warn(`The issuer's keys could not be fetched: ${messageOf(error)}`);
            throw new Refusal(503, 'Tokens cannot be checked just now.');
          });
    if (bearer !== undefined) return bearer;
    const parameters = [
      'realm="securetoolkit"',
      ...(token === undefined ? [] : ['error="invalid_token"']),
      ...(this.#issuer === undefined ? [] : [`resource_metadata="${this.url.origin}${this.#metadataPath}"`]),
    ];
    const problem =
      token === undefined ? 'A bearer token is needed.' : 'The bearer token is not valid for this gateway.';
    throw new Refusal(401, problem, { 'www-authenticate': `Bearer ${parameters.join(', ')}` });
  }

  /** The protected-resource metadata of RFC 9728, if this is its path. It tells a client where to get a token. */
  metadataAt(path: string): Fields | undefined {
    if (this.#issuer === undefined || (path !== wellKnown && path !== this.#metadataPath)) return undefined;
    return { resource: this.url.href, authorization_servers: [this.#issuer], bearer_methods_supported: ['header'] };
  }

  get #metadataPath(): string {
    return wellKnown + this.url.pathname.replace(/\/$/, '');
  }
}
