/** The JSON-RPC and MCP error codes that the gateway itself uses. */
export const codes = {
  parse: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  refused: -32000,
  resourceNotFound: -32002,
  headerMismatch: -32020,
  unsupportedVersion: -32022,
  urlElicitationRequired: -32042,
} as const;

/** An error as it travels on the wire: one that a peer sent, or one that it is to get. */
export class RpcError extends Error {
  override readonly name = 'RpcError';
  readonly code: number;
  readonly data: unknown;
  /** As its sender wrote it, if it came from a peer. */
  readonly text: string | undefined;

  constructor(code: number, message: string, data?: unknown, text?: string) {
    super(message);
    this.code = code;
    this.data = data;
    this.text = text;
  }
}

export function invalidParams(message: string): RpcError {
  return new RpcError(codes.invalidParams, message);
}

export function methodNotFound(): RpcError {
  return new RpcError(codes.methodNotFound, 'Method not found');
}
