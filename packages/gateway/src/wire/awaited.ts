import { codes, RpcError } from './errors.js';
import type { Id } from './frame.js';
import type { Verbatim } from './verbatim.js';

interface Entry<Detail> {
  readonly detail: Detail;
  readonly settle: (outcome: Verbatim | Error) => void;
}

/** The requests that we have sent and that have no response yet. Each settles once. */
export class Awaited<Detail = undefined> {
  readonly #entries = new Map<unknown, Entry<Detail>>();

  /** If `signal` aborts first, the promise rejects and `abandon` is called. */
  add(id: Id, detail: Detail, signal: AbortSignal | undefined, abandon: () => void): Promise<Verbatim> {
    return new Promise((resolve, reject) => {
      const abort = (): void => {
        this.settle(id, cancelled());
        abandon();
      };
      const settle = (outcome: Verbatim | Error): void => {
        signal?.removeEventListener('abort', abort);
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      };
      this.#entries.set(id, { detail, settle });
      signal?.addEventListener('abort', abort);
    });
  }

  /** False if nothing waits under that id. */
  settle(id: unknown, outcome: Verbatim | Error): boolean {
    const entry = this.#entries.get(id);
    this.#entries.delete(id);
    entry?.settle(outcome);
    return entry !== undefined;
  }

  failAll(error: Error): void {
    for (const id of this.#entries.keys()) this.settle(id, error);
  }

  detail(id: unknown): Detail | undefined {
    return this.#entries.get(id)?.detail;
  }

  /** Oldest first. */
  details(): Detail[] {
    return Array.from(this.#entries.values(), (entry) => entry.detail);
  }
}

export function cancelled(): RpcError {
  return new RpcError(codes.refused, 'The request was cancelled.');
}
