import { brand, type Sealed } from '@securetoolkit/foundation';

/**
 * The root of one host's authority. Whoever holds it can make authorities, so authenticated bootstrap keeps it.
 * It equals only itself, and no other value gives it away.
 */
export type HostCapabilityBoundary = Sealed<'HostCapabilityBoundary'>;

const boundary = brand<HostCapabilityBoundary>({ equality: 'identity' });

export const isHostCapabilityBoundary = boundary.is;

/** Starts a new authority domain. Anyone can start one; nothing made under it passes under another. */
export function createHostCapabilityBoundary(): HostCapabilityBoundary {
  return boundary.seal({});
}
