import { generateCookie } from 'hono/cookie';
import { parse } from 'hono/utils/cookie';
import type { Person } from '@securetoolkit/guard';
import { refusal, type Visitor } from '../visit.js';
import { Secrets } from './secrets.js';

export interface LinkOptions {
  /** The question to open. By default, the list. */
  readonly approval?: string | undefined;
  /** Lets its holder enrol a first passkey, for ten minutes. Give such a link only to the person. */
  readonly mayEnrol?: boolean | undefined;
  /** For a link that an agent may see: its holder can read and reject, but approve only with a passkey. */
  readonly passkeyOnly?: boolean | undefined;
}

interface Grant {
  readonly enrolUntil: number;
  readonly passkeyOnly: boolean;
}

const cookieName = 'securetoolkit';
const linkMinutes = 10;
const cookieMinutes = 12 * 60;

/** The stand-alone page's login: a link's secret is good once, and is exchanged for a cookie that scripts cannot read. */
export class SignIn {
  readonly #links = new Secrets<Grant>(linkMinutes);
  readonly #cookies = new Secrets<Grant>(cookieMinutes);
  readonly #person: Person;
  readonly #url: URL;

  constructor(person: Person, url: URL) {
    this.#person = { user: person.user, tenant: person.tenant };
    this.#url = url;
  }

  link({ approval, mayEnrol = false, passkeyOnly = false }: LinkOptions): string {
    const secret = this.#links.issue({ enrolUntil: mayEnrol ? Date.now() + linkMinutes * 60_000 : 0, passkeyOnly });
    const start = mayEnrol ? '/passkeys' : '';
    return `${this.#url.href}${approval === undefined ? start : `/question/${encodeURIComponent(approval)}`}?key=${secret}`;
  }

  visitor(request: Request): Visitor | Response {
    const { pathname, searchParams } = new URL(request.url);
    const held = this.#cookies.find(parse(request.headers.get('Cookie') ?? '', cookieName)[cookieName]);
    const secret = request.method === 'GET' ? searchParams.get('key') : null;
    const offered = secret === null ? undefined : this.#links.spend(secret);
    if (offered) return this.#exchange(offered, pathname);
    if (held) return { ...this.#person, mayEnrol: held.enrolUntil > Date.now(), passkeyOnly: held.passkeyOnly };
    const cause = secret === null ? 'You are not signed in.' : 'This link has expired, or has already been used.';
    throw refusal(401, `${cause} For a new link, run: securetoolkit approvals --web`);
  }

  #exchange(grant: Grant, path: string): Response {
    // Browsers send a cookie to every port of a host. The random path keeps this one from other local servers.
    const options = { path: this.#url.pathname, httpOnly: true, sameSite: 'Lax' } as const;
    const cookie = generateCookie(cookieName, this.#cookies.issue(grant), options);
    return new Response(null, { status: 303, headers: { Location: this.#url.origin + path, 'Set-Cookie': cookie } });
  }
}
