import {
  authorityProfiles,
  isEntitlementCeiling,
  isHostCapabilityBoundary,
  type AuthorityProfile,
  type EntitlementCeiling,
  type HostCapabilityBoundary,
} from '@securetoolkit/attestations';
import { isEvaluatedUnder, type EvaluationInput } from '@securetoolkit/evaluation-input';
import { brand, claimReader, fail, readChoice, readSealed, requireEqual, type Sealed } from '@securetoolkit/foundation';
import { readIdentifier, type AuthorityId } from '@securetoolkit/identifiers';

export interface ConfirmationAuthorityClaim {
  readonly id: string;
  readonly ceiling: EntitlementCeiling;
  /** `trustedHost` lets it share its identifier with the authority that authenticates. `roleSpecific` unless stated. */
  readonly profile?: AuthorityProfile | undefined;
}

/**
 * The means to attest that a person confirmed. Keep it on the host's authenticated path. It equals only itself, so
 * another made from the same claim cannot stand in for it.
 */
export interface ConfirmationAuthority extends Sealed<'ConfirmationAuthority'> {
  readonly id: AuthorityId;
  readonly role: 'confirmationAuthority';
  readonly ceiling: EntitlementCeiling;
  readonly profile: AuthorityProfile;
}

const authority = brand<ConfirmationAuthority, HostCapabilityBoundary>({ equality: 'identity' });
const readClaim = claimReader<ConfirmationAuthorityClaim>('confirmationAuthority', ['id', 'ceiling', 'profile']);

export const isConfirmationAuthority = authority.is;

export function validateConfirmationAuthority(
  boundary: HostCapabilityBoundary,
  claim: ConfirmationAuthorityClaim,
): ConfirmationAuthority {
  readSealed(boundary, isHostCapabilityBoundary, 'boundary');
  const { id, ceiling, profile = 'roleSpecific' } = readClaim(claim);
  return authority.seal(
    {
      id: readIdentifier<'authority'>(id, 'confirmationAuthority'),
      role: 'confirmationAuthority',
      ceiling: readSealed(ceiling, isEntitlementCeiling, 'ceiling'),
      profile: readChoice(profile, authorityProfiles, 'profile'),
    },
    boundary,
  );
}

/** Refuses an authority from outside the input's domain, or one that doubles as its authenticator without saying so. */
export function requireAuthorityOver(input: EvaluationInput, value: ConfirmationAuthority): void {
  if (!isEvaluatedUnder(input, authority.reveal(value))) fail('foreignBoundary', 'confirmationAuthority');
  requireEqual(value.ceiling, input.ceiling, 'ceiling');
  const alsoAuthenticates = value.id === input.context.attestation.issuer.id;
  if (alsoAuthenticates && value.profile !== 'trustedHost') fail('profileRequired', 'confirmationAuthority');
}
