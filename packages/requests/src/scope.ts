import { fail, readSet } from '@securetoolkit/foundation';
import { readIdentifier, type CapabilityId, type ResourceId } from '@securetoolkit/identifiers';

export const maxCapabilities = 8;
export const maxResources = 16;

/** Copies one to eight distinct capabilities, sorted. */
export function readCapabilities(value: unknown): readonly CapabilityId[] {
  const capabilities = readSet<CapabilityId>(value, maxCapabilities, 'capabilities', readIdentifier);
  return capabilities.length === 0 ? fail('empty', 'capabilities') : capabilities;
}

/** Copies up to sixteen distinct resources, sorted. None means none, never all. */
export function readResources(value: unknown): readonly ResourceId[] {
  return readSet<ResourceId>(value, maxResources, 'resources', readIdentifier);
}
