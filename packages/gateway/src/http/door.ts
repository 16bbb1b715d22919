import type { IncomingMessage } from 'node:http';
import {
  bearerAuthChallengeResponse,
  getOAuthProtectedResourceMetadataUrl,
  localhostAllowedHostnames,
  OAuthError,
  validateHostHeader,
  verifyBearerToken,
  type OAuthProtectedResourceMetadata,
} from '@modelcontextprotocol/server';
import { messageOf } from '@securetoolkit/guard';
import type { Report } from '../report.js';
import { isLoopback, type Bearer, type Verify } from './identity.js';
import { Refusal } from './refusal.js';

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
    const named = validateHostHeader(host, [this.url.hostname, ...localhostAllowedHostnames()]);
    if (!named.ok || host.includes('@')) throw new Refusal(403, 'The Host header does not name this gateway.');
    // The SDK's check of Origin takes no notice of the port, and so would let in every other local web page.
    const own = [undefined, this.url.origin, ...(isLoopback(named.hostname) ? [`http://${host}`] : [])];
    if (!own.includes(origin)) throw new Refusal(403, 'Requests from other origins are not accepted.');
  }

  async identify({ headers }: IncomingMessage): Promise<Bearer> {
    try {
      return (await verifyBearerToken(headers.authorization, {
        verifier: { verifyAccessToken: this.#verify },
      })) as Bearer;
    } catch (error) {
      if (!(error instanceof OAuthError)) {
        this.#report.warn(`The issuer's keys could not be fetched: ${messageOf(error)}`);
        throw new Refusal(503, 'Tokens cannot be checked just now.');
      }
      const resourceMetadataUrl = getOAuthProtectedResourceMetadataUrl(this.url);
      const challenge = bearerAuthChallengeResponse(error, this.#issuer === undefined ? {} : { resourceMetadataUrl });
      throw new Refusal(challenge.status, error.message, Object.fromEntries(challenge.headers));
    }
  }

  /** The protected-resource metadata of RFC 9728, if this is its path. It tells a client where to get a token. */
  metadataAt(path: string): OAuthProtectedResourceMetadata | undefined {
    if (this.#issuer === undefined || !path.startsWith('/.well-known/')) return undefined;
    const places = [this.url, new URL(this.url.origin)].map(getOAuthProtectedResourceMetadataUrl);
    if (!places.includes(this.url.origin + path)) return undefined;
    return { resource: this.url.href, authorization_servers: [this.#issuer], bearer_methods_supported: ['header'] };
  }
}
