import {
  isAttestedUnder,
  maxAttestations,
  type EntitlementCeiling,
  type HostCapabilityBoundary,
  type ValidatedHostAttestation,
} from '@securetoolkit/attestations';
import { equals, fail, readSet, requireEqual } from '@securetoolkit/foundation';
import { idOf, type EpochSeconds } from '@securetoolkit/identifiers';
import type { SecurityContext, UserIntentEnvelope } from '@securetoolkit/intent';
import type { ValidatedInfluenceSet, ValidatedProvenanceSet } from '@securetoolkit/provenance';

type Attestations = readonly ValidatedHostAttestation[];

/** Gathers them from the values that rest on them, so that none can be left out and no stray one added. */
export function gatherAttestations(
  context: SecurityContext,
  intent: UserIntentEnvelope,
  provenance: ValidatedProvenanceSet,
  influence: ValidatedInfluenceSet,
): Attestations {
  const found = [context.attestation, intent.attestation];
  if (context.delegationAttestation !== undefined) found.push(context.delegationAttestation);
  gatherFrom(provenance.records, found);
  gatherFrom(influence.collections, found);
  return found;
}

function gatherFrom(
  values: readonly { readonly attestation: ValidatedHostAttestation | undefined }[],
  found: ValidatedHostAttestation[],
): void {
  for (let index = 0; index < values.length; index++) {
    const attestation = values[index]?.attestation;
    if (attestation !== undefined) found.push(attestation);
  }
}

/** Refuses too many, and two with one identifier. */
export function inOrder(attestations: Attestations): Attestations {
  return readSet(attestations, maxAttestations, 'attestation', alreadySealed, idOf);
}

function alreadySealed(value: unknown): ValidatedHostAttestation {
  return value as ValidatedHostAttestation;
}

/** Several authorities may contribute, but never add up to more than any one of them may allow. */
export function requireOneAuthorityDomain(
  attestations: Attestations,
  boundary: HostCapabilityBoundary,
  ceiling: EntitlementCeiling,
): void {
  for (const attestation of attestations) {
    if (!isAttestedUnder(attestation, boundary)) fail('foreignBoundary', 'attestation');
    requireEqual(attestation.issuer.ceiling, ceiling, 'ceiling');
  }
}

export function requireOneAuthorityPerIssuerId(attestations: Attestations): void {
  for (const { issuer } of attestations) {
    for (const { issuer: other } of attestations)
      if (issuer.id === other.id && !equals(issuer, other)) fail('conflictingIssuer', 'issuer');
  }
}

export function firstExpiryOf(
  context: SecurityContext,
  intent: UserIntentEnvelope,
  attestations: Attestations,
): EpochSeconds {
  let expiresAt = Math.min(context.validity.expiresAt, intent.validity.expiresAt);
  for (const { validity } of attestations) expiresAt = Math.min(expiresAt, validity.expiresAt);
  return expiresAt;
}
