// A router in front of us may have gone by a request's headers, so they must say what its body says.
import type { IncomingMessage } from 'node:http';
import { classifyInboundRequest } from '@modelcontextprotocol/server';
import type { Tool } from '@securetoolkit/guard';
import { modernVersion } from '../wire/eras.js';
import { codes, RpcError } from '../wire/errors.js';
import type { Request } from '../wire/frame.js';
import { decodedHeader, routingHeaders } from '../wire/headers.js';

/** Throws unless the request is well formed, and its headers and its body agree on its era. */
export function requireOneEra({ headers }: IncomingMessage, { id, method, params }: Request): void {
  const version = headers['mcp-protocol-version'];
  const outcome = classifyInboundRequest({
    httpMethod: 'POST',
    ...(typeof version === 'string' && { protocolVersionHeader: version }),
    body: { jsonrpc: '2.0', id, method, params: params.value },
  });
  if (outcome.kind === 'reject') throw new RpcError(outcome.code, outcome.message, outcome.data);
}

/** For a request of the later era. */
export function requireRoutingHeaders(
  { headers }: IncomingMessage,
  { method, params }: Request,
  tools: readonly Tool[],
): void {
  const tool = method === 'tools/call' ? tools.find(({ name }) => name === params.value.name) : undefined;
  const expected = {
    'mcp-protocol-version': modernVersion,
    ...routingHeaders(method, params.value, tool?.inputSchema),
  };
  for (const [name, value] of Object.entries(expected)) {
    const given = headers[name];
    const said = typeof given === 'string' ? decodedHeader(given) : undefined;
    // Some languages write the integer 7 as 7.0.
    if (said === undefined || ![said, said.replace(/^(-?\d+)\.0+$/, '$1')].includes(decodedHeader(value) ?? value))
      throw new RpcError(codes.headerMismatch, `The ${name} header is missing, or disagrees with the body.`);
  }
}
