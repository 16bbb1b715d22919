import { createHash, timingSafeEqual } from 'node:crypto';
import type { Person } from '@securetoolkit/guard';

/** Who sent a request, and until when their token says so. */
export interface Bearer {
  readonly person: Person;
  /** Milliseconds since 1970. */
  readonly expiresAt: number;
}

/** Gives nothing for a token that is not good. It throws only if it cannot tell. */
export type Verify = (token: string) => Promise<Bearer | undefined>;

export function fixedToken(token: string, person: Person): Verify {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  const expected = digest(token);
  return (given) =>
    Promise.resolve(timingSafeEqual(digest(given), expected) ? { person, expiresAt: Infinity } : undefined);
}

export function isLoopback(hostname: string): boolean {
  return /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\])$/.test(hostname);
}
