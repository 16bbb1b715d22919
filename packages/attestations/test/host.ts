import {
  authorityRoles,
  createHostCapabilityBoundary,
  roleOfFact,
  validateEntitlementCeiling,
  validateHostAttestation,
  validateHostAuthority,
  validateSecurityScope,
  type AttestedFactClaim,
  type EntitlementCeilingClaim,
  type HostAttestationClaim,
  type HostAuthority,
} from '@securetoolkit/attestations';

export const now = 1_800_000_000;
export const day = 86_400;
export const validity = { issuedAt: now - 100, notBefore: now - 100, expiresAt: now + 30 * day };
export const ada = { subject: 'ada', tenant: 'acme', session: 'chat-1' };
export const adaScope = validateSecurityScope(ada);

/** A host with its own boundary and one authority for each role. */
export function createHost(
  ceilingClaim: EntitlementCeilingClaim = { capabilities: ['read', 'send', 'write'], resources: ['inbox', 'outbox'] },
  boundary = createHostCapabilityBoundary(),
) {
  const ceiling = validateEntitlementCeiling(ceilingClaim);
  const authorities = Object.fromEntries(
    authorityRoles.map((role) => [
      role,
      validateHostAuthority(boundary, { id: role.toLowerCase(), roles: [role], ceiling }),
    ]),
  ) as Record<(typeof authorityRoles)[number], HostAuthority>;

  function attest(id: string, fact: AttestedFactClaim, overrides: Partial<HostAttestationClaim> = {}) {
    const role = roleOfFact[fact.kind];
    const authority = authorities[role];
    const claim = { id, issuerId: authority.issuer.id, role, ...ada, validity, fact, ...overrides };
    return validateHostAttestation(authority, claim, claim.validity.notBefore);
  }

  return { boundary, ceiling, authorities, attest };
}

export type Host = ReturnType<typeof createHost>;
