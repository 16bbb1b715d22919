import { codes, RpcError } from '../wire/errors.js';

/** A request that is turned away with an HTTP status, before any server hears of it. */
export class Refusal extends RpcError {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;

  constructor(status: number, message: string, headers: Readonly<Record<string, string>> = {}) {
    super(codes.refused, message);
    this.status = status;
    this.headers = headers;
  }
}
