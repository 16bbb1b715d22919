/** A mistake in what a user gave us. Its message names the cause, and is all that they need to see. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** The store could not do its job, or holds something that the host key did not write. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
