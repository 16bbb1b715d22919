import { brand, claimReader, fail, readChoice, readSealed, readSet, type Sealed } from '@securetoolkit/foundation';
import { readIdentifier, type AuthorityId } from '@securetoolkit/identifiers';
import { isHostCapabilityBoundary, type HostCapabilityBoundary } from './boundary.js';
import { isEntitlementCeiling, type EntitlementCeiling } from './ceiling.js';

export const authorityRoles = Object.freeze([
  'authenticationAuthority',
  'intentCaptureAuthority',
  'provenanceAuthority',
  'influenceCollector',
  'delegationAuthority',
] as const);
export type AuthorityRole = (typeof authorityRoles)[number];

/** `trustedHost` is the host's explicit statement that one component may hold roles that are otherwise kept apart. */
export const authorityProfiles = Object.freeze(['roleSpecific', 'trustedHost'] as const);
export type AuthorityProfile = (typeof authorityProfiles)[number];

export interface HostAuthorityClaim {
  readonly id: string;
  readonly roles: readonly AuthorityRole[];
  readonly ceiling: EntitlementCeiling;
  /** `roleSpecific` unless stated. */
  readonly profile?: AuthorityProfile | undefined;
}

/** Describes an authority. Unlike the authority itself, it cannot attest. */
export interface Issuer {
  readonly id: AuthorityId;
  readonly roles: readonly AuthorityRole[];
  readonly ceiling: EntitlementCeiling;
  readonly profile: AuthorityProfile;
}

/** The means to attest facts of its roles. Keep it from any code that a model's output can steer. */
export interface HostAuthority extends Sealed<'HostAuthority'> {
  readonly issuer: Issuer;
}

const authority = brand<HostAuthority, HostCapabilityBoundary>();
const readClaim = claimReader<HostAuthorityClaim>('authority', ['id', 'roles', 'ceiling', 'profile']);

export const isHostAuthority = authority.is;

/** For this package alone: the export map keeps it in. */
export const boundaryOf = authority.reveal;

export function readRole(value: unknown): AuthorityRole {
  return readChoice(value, authorityRoles, 'role');
}

export function validateHostAuthority(boundary: HostCapabilityBoundary, claim: HostAuthorityClaim): HostAuthority {
  readSealed(boundary, isHostCapabilityBoundary, 'boundary');
  const { id, roles, ceiling, profile = 'roleSpecific' } = readClaim(claim);
  const issuer: Issuer = Object.freeze({
    id: readIdentifier<'authority'>(id, 'authority'),
    roles: readSet(roles, authorityRoles.length, 'role', readRole),
    ceiling: readSealed(ceiling, isEntitlementCeiling, 'ceiling'),
    profile: readChoice(profile, authorityProfiles, 'profile'),
  });
  if (issuer.roles.length === 0) fail('empty', 'role');
  if (issuer.roles.length === authorityRoles.length && issuer.profile !== 'trustedHost')
    fail('profileRequired', 'authority');
  return authority.seal({ issuer }, boundary);
}
