import { createHash, timingSafeEqual } from 'node:crypto';
import { OAuthError, OAuthErrorCode, type AuthInfo } from '@modelcontextprotocol/server';
import type { Person } from '@securetoolkit/guard';

/** Who sent a request, and until when their token says so. */
export interface Bearer extends AuthInfo {
  readonly person: Person;
  /** Seconds since 1970. */
  readonly expiresAt: number;
}

/** Throws an `OAuthError` for a token that is not good, and any other error only if it cannot tell. */
export type Verify = (token: string) => Promise<Bearer>;

export function bearerOf(token: string, person: Person, expiresAt: number): Bearer {
  return { token, clientId: person.user, scopes: [], person, expiresAt };
}

export function invalidToken(): OAuthError {
  return new OAuthError(OAuthErrorCode.InvalidToken, 'The bearer token is not valid for this gateway.');
}

export function fixedToken(token: string, person: Person): Verify {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  const expected = digest(token);
  return (given) =>
    timingSafeEqual(digest(given), expected)
      ? Promise.resolve(bearerOf(token, person, Infinity))
      : Promise.reject(invalidToken());
}

export function isLoopback(hostname: string): boolean {
  return /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\])$/.test(hostname);
}
