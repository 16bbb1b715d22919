import { brand, claimReader, fail, readSet, type Sealed } from '@securetoolkit/foundation';
import { readIdentifier, type CapabilityId, type ResourceId } from '@securetoolkit/identifiers';

export const maxCeilingCapabilities = 64;
export const maxCeilingResources = 1024;

export interface EntitlementCeilingClaim {
  readonly capabilities: readonly string[];
  readonly resources: readonly string[];
}

/** The most that any call may request under an authority. It grants nothing, and an empty list is never a wildcard. */
export interface EntitlementCeiling extends Sealed<'EntitlementCeiling'> {
  readonly capabilities: readonly CapabilityId[];
  readonly resources: readonly ResourceId[];
}

const ceiling = brand<EntitlementCeiling>();
const readClaim = claimReader<EntitlementCeilingClaim>('ceiling', ['capabilities', 'resources']);

export const isEntitlementCeiling = ceiling.is;

export function validateEntitlementCeiling(claim: EntitlementCeilingClaim): EntitlementCeiling {
  const { capabilities, resources } = readClaim(claim);
  const fields = {
    capabilities: readSet(capabilities, maxCeilingCapabilities, 'capabilities', readIdentifier<'capability'>),
    resources: readSet(resources, maxCeilingResources, 'resources', readIdentifier<'resource'>),
  };
  if (fields.capabilities.length === 0) fail('empty', 'capabilities');
  return ceiling.seal(fields);
}
