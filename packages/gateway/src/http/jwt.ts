import { readFile } from 'node:fs/promises';
import { InputError, messageOf } from '@securetoolkit/guard';
import {
  createLocalJWKSet,
  createRemoteJWKSet,
  errors,
  jwtVerify,
  type JSONWebKeySet,
  type JWTVerifyGetKey,
} from 'jose';
import { ignore } from '../waiting.js';
import { fieldsOf } from '../wire/verbatim.js';
import { bearerOf, invalidToken, isLoopback, type Verify } from './identity.js';

export interface JwtOptions {
  readonly issuer: string;
  /** What a token's `aud` must hold. By default, the gateway's URL. */
  readonly audience?: string | undefined;
  /** The URL or the file of the issuer's public keys. By default, where the issuer's metadata says. */
  readonly jwks?: string | undefined;
  /** The claim that names the user's tenant. Every token must then have it. */
  readonly tenantClaim?: string | undefined;
}

/** These say that the keys could not be had, not that the token is bad. */
const keyTrouble = new Set(['ERR_JOSE_GENERIC', 'ERR_JWKS_TIMEOUT', 'ERR_JWKS_INVALID']);

export async function keysOf({ issuer, jwks }: JwtOptions): Promise<JWTVerifyGetKey> {
  if (jwks === undefined || /^https?:/i.test(jwks))
    return createRemoteJWKSet(secureUrl(jwks ?? (await discoverKeys(issuer))));
  try {
    return createLocalJWKSet(JSON.parse(new TextDecoder().decode(await readFile(jwks))) as JSONWebKeySet);
  } catch (error) {
    throw new InputError(`${jwks} cannot be read as a JSON Web Key Set: ${messageOf(error)}`);
  }
}

/** A key set holds public keys only, so jose takes neither an unsigned token nor one under a shared secret. */
export function jwtVerifier({ issuer, tenantClaim }: JwtOptions, keys: JWTVerifyGetKey, audience: string): Verify {
  const isName = (value: unknown): value is string => typeof value === 'string' && value !== '';
  return async (token) => {
    try {
      const { payload } = await jwtVerify(token, keys, {
        issuer,
        audience,
        requiredClaims: ['exp'],
        clockTolerance: 5,
      });
      const { sub: user, exp = 0 } = payload;
      const tenant = tenantClaim === undefined ? undefined : payload[tenantClaim];
      if (!isName(user) || (tenantClaim !== undefined && !isName(tenant))) throw invalidToken();
      return bearerOf(token, { user, tenant: tenant as string | undefined }, exp);
    } catch (error) {
      throw error instanceof errors.JOSEError && !keyTrouble.has(error.code) ? invalidToken() : error;
    }
  };
}

async function discoverKeys(issuer: string): Promise<string> {
  const { origin, pathname } = secureUrl(issuer);
  const path = pathname.replace(/\/$/, '');
  for (const place of [`/.well-known/oauth-authorization-server${path}`, `${path}/.well-known/openid-configuration`]) {
    const fetched = fetch(origin + place, { redirect: 'error', signal: AbortSignal.timeout(10_000) });
    const metadata = fieldsOf(await fetched.then((response) => response.json()).catch(ignore));
    if (metadata.issuer === issuer && typeof metadata.jwks_uri === 'string') return metadata.jwks_uri;
  }
  throw new InputError(
    `No metadata was found for the issuer ${issuer}. Check its exact spelling, or give its keys with --jwks.`,
  );
}

function secureUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url.hostname))) return url;
  throw new InputError(`${text} must be an https URL, since whoever can change the keys can be any user.`);
}
