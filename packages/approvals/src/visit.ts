import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ZodType } from 'zod';
import type { Person } from '@securetoolkit/guard';

/** The person behind a request, as the host's own login knows them. */
export interface Visitor extends Person {
  /**
   * Lets them enrol their first passkey. Say so only where an agent that drives their browser could not, such as just
   * after a fresh second factor.
   */
  readonly mayEnrol?: boolean | undefined;
  /** For a login that an agent may hold: they can read and reject, but approve only with a passkey. */
  readonly passkeyOnly?: boolean | undefined;
}

/** Where the page is served. `base` is empty or starts with a slash, and never ends with one. */
export interface Site {
  readonly url: URL;
  readonly base: string;
}

export interface Visit extends Site {
  readonly person: Person;
  readonly mayEnrol: boolean;
  readonly passkeyOnly: boolean;
}

export interface Visiting {
  Variables: { visit: Visit };
}

export function refusal(status: 400 | 401 | 403 | 404 | 409, message: string): HTTPException {
  return new HTTPException(status, { message });
}

export async function bodyOf<Body>(context: Context, shape: ZodType<Body>): Promise<Body> {
  const parsed = shape.safeParse(await context.req.json().catch(() => undefined));
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues.map(({ path }) => path.join('.') || 'the body');
  throw refusal(400, `The request is not valid: check ${fields.join(', ')}.`);
}
