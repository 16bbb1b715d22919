import { ProtocolFailure } from '@securetoolkit/foundation';

/** The failure that `action` throws, as `reason: field (limit N)`, or `accepted`. */
export function failureOf(action: () => unknown): string {
  try {
    action();
    return 'accepted';
  } catch (error) {
    if (error instanceof ProtocolFailure) return error.message;
    throw error;
  }
}
