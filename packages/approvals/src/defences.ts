import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { every } from 'hono/combine';
import { secureHeaders } from 'hono/secure-headers';
import { refusal } from './visit.js';

const none = ["'none'"];
const self = ["'self'"];

const headers = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: none,
    scriptSrc: self,
    styleSrc: self,
    imgSrc: self,
    connectSrc: self,
    formAction: self,
    baseUri: none,
    frameAncestors: none,
  },
  xFrameOptions: 'DENY',
  referrerPolicy: 'same-origin',
  // It would bind the host's whole domain, so it is the host's to set.
  strictTransportSecurity: false,
});

function ownRequestsOnly(url: URL): MiddlewareHandler {
  return async (context, next) => {
    const { req: request } = context;
    context.header('Cache-Control', 'no-store');
    // Against DNS rebinding. A script can set X-Forwarded-Host, so that does not count.
    if (new URL(request.url).host !== url.host) throw refusal(403, `This page answers only as ${url.host}.`);
    // Against CSRF. Every change is a POST of JSON, which no form can send and no other origin's script may.
    const changes = request.method !== 'GET' && request.method !== 'HEAD';
    const isOwn = request.header('Origin') === url.origin && request.header('Content-Type') === 'application/json';
    if (changes && !isOwn) throw refusal(403, 'This request did not come from the page.');
    await next();
  };
}

/**
 * `bodyLimit` rebuilds a request that states no length. That fails for the stand-in that @hono/node-server gives unless
 * it may replace the global classes, but its clone is a real request.
 */
const realRequest: MiddlewareHandler = ({ req: request }, next) => {
  if (request.method === 'POST' && request.header('Content-Length') === undefined) request.raw = request.raw.clone();
  return next();
};

export function defences(url: URL): MiddlewareHandler {
  const onError = (): never => {
    throw refusal(400, 'The request is larger than 64 KiB.');
  };
  return every(headers, ownRequestsOnly(url), realRequest, bodyLimit({ maxSize: 65_536, onError }));
}
