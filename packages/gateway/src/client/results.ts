import { gatewayInfo } from '../gateway-info.js';
import { amendResult } from '../wire/eras.js';
import { codes, RpcError } from '../wire/errors.js';
import { amend, textOf, type Fields } from '../wire/verbatim.js';

const cacheable = /\/list$|^resources\/read$|^server\/discover$/;

/** A result in the later era's form. Text is a server's, and is never let pose as a request for input. */
export function modernResult(method: string, result: Fields | string): string {
  if (typeof result !== 'string' && result.resultType === 'input_required') return textOf(result);
  // What a person may see depends on who they are and on what the session has read, so nothing may be cached.
  const caching = cacheable.test(method) && { ttlMs: 0, cacheScope: 'private' };
  return amendResult(textOf(result), { resultType: 'complete', ...caching }, gatewayInfo);
}

/** The later era has given up the code for a missing resource. */
export function modernError(error: unknown): unknown {
  const isRetired = error instanceof RpcError && error.code === codes.resourceNotFound;
  return isRetired ? new RpcError(codes.invalidParams, error.message, error.data) : error;
}

/** A result in the earlier era's form, which has no `resultType`. */
export function legacyResult(result: Fields | string): Fields | string {
  return typeof result === 'string' && result.includes('"resultType"')
    ? amend(result, { resultType: undefined })
    : result;
}
