import { fail, type FailureField, type FailureReason } from '@securetoolkit/foundation';

/** A refusal that still knows its place in the input. It leaves this package only as a failure or an explanation. */
export class Refusal extends Error {
  readonly reason: FailureReason;
  readonly limit: number | undefined;
  readonly path: (string | number)[] = [];

  constructor(reason: FailureReason, problem: string, limit?: number) {
    super(problem);
    this.reason = reason;
    this.limit = limit;
  }
}

/** Adds the outer steps to a refusal's path as it unwinds, so that accepted input pays nothing for paths. */
export function under(error: unknown, ...steps: (string | number)[]): unknown {
  if (error instanceof Refusal) error.path.unshift(...steps);
  return error;
}

/** Rethrows a refusal as a protocol failure, without its path or words. */
export function failWith(error: unknown, field: FailureField): never {
  if (error instanceof Refusal)
    fail(error.reason, error.reason === 'unusableSchema' ? 'inputSchema' : field, error.limit);
  throw error;
}
