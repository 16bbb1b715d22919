import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { getPath } from 'hono/utils/url';
import { ApprovalError, InputError, StoreError, visible, type Ledger } from '@securetoolkit/guard';
import { defences } from './defences.js';
import { assetRoutes } from './assets.js';
import { historyRoutes } from './routes/history.js';
import { passkeyRoutes } from './routes/passkeys.js';
import { questionRoutes } from './routes/questions.js';
import { problemView } from './views/layout.js';
import { refusal, type Site, type Visiting, type Visitor } from './visit.js';

export interface PageOptions {
  readonly ledger: Ledger;
  /** The page's address as browsers see it, such as `https://app.example.com/approvals`. Passkeys belong to its host name. */
  readonly url: string | URL;
  /** Who is signed in, by the host's own login. A `Response`, such as a redirect to that login, is sent as it is. */
  readonly person: (request: Request) => Visitor | Response | undefined | Promise<Visitor | Response | undefined>;
}

function siteAt(address: string | URL): Site {
  const url = URL.parse(address.toString());
  if (url === null || !/^https?:$/.test(url.protocol)) {
    throw new InputError(`The page's url must be a whole http or https address, not "${visible(String(address))}".`);
  }
  return { url, base: url.pathname.replace(/\/$/, '') };
}

function asHttp(error: Error): HTTPException {
  if (error instanceof HTTPException) return error;
  if (error instanceof ApprovalError) return refusal(error.code === 'unknown' ? 404 : 409, error.message);
  console.error(error);
  const cause = error instanceof StoreError ? 'The store cannot be reached.' : 'Something went wrong.';
  return new HTTPException(500, { message: `${cause} Reload the page to see where things stand.` });
}

/**
 * The approval page, to mount behind a host's own login: with `app.route(path, page)` in Hono, or through `page.fetch`
 * anywhere else. It keeps nothing in memory, so any replica can serve any request.
 */
export function approvalsPage({ ledger, url, person }: PageOptions): Hono {
  const site = siteAt(url);
  const signedIn = new Hono<Visiting>()
    .use(async (context, next) => {
      const visitor = await person(context.req.raw);
      if (visitor instanceof Response) return context.newResponse(visitor.body, visitor);
      if (!visitor) throw refusal(401, 'Sign in to see your questions.');
      const { user, tenant, mayEnrol = false, passkeyOnly = false } = visitor;
      context.set('visit', { ...site, person: { user, tenant }, mayEnrol, passkeyOnly });
      await next();
    })
    .route('/', assetRoutes())
    .route('/', questionRoutes(ledger))
    .route('/', historyRoutes(ledger))
    .route('/', passkeyRoutes(ledger));

  // Some frameworks take the base off the path before they hand a request on, and some do not.
  const pathWithin = (request: Request): string => {
    const path = new URL(request.url).pathname;
    return `${path}/`.startsWith(`${site.base}/`) ? path.slice(site.base.length) || '/' : getPath(request);
  };
  const page = new Hono({ getPath: pathWithin });
  page
    .onError((error, context) => {
      const { status, message } = asHttp(error);
      if (context.req.method === 'POST') return context.json({ message }, status);
      // A visitor who is not signed in learns no path, and so gets no styles.
      return status === 401 || status === 403
        ? context.text(message, status)
        : context.html(problemView(site, message), status);
    })
    .use(defences(site.url))
    .route('/', signedIn);
  return page;
}
