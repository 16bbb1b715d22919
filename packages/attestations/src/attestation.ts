import { brand, claimReader, fail, readSealed, requireEqual, type Sealed } from '@securetoolkit/foundation';
import {
  readIdentifier,
  readOptionalIdentifier,
  readTime,
  readValidityWindow,
  requireFresh,
  type AttestationId,
  type EpochSeconds,
  type EvidenceId,
  type ValidityWindow,
} from '@securetoolkit/identifiers';
import {
  boundaryOf,
  isHostAuthority,
  readRole,
  type AuthorityRole,
  type HostAuthority,
  type Issuer,
} from './authority.js';
import type { HostCapabilityBoundary } from './boundary.js';
import { readFact, roleOfFact, type AttestedFact, type AttestedFactClaim } from './fact.js';
import { readScoped, requireSameScope, type Scoped, type SecurityScopeClaim } from './security-scope.js';

export const maxAttestations = 16;

export interface HostAttestationClaim extends SecurityScopeClaim {
  readonly id: string;
  readonly issuerId: string;
  readonly role: AuthorityRole;
  readonly validity: ValidityWindow;
  readonly fact: AttestedFactClaim;
  /** A pointer for the host's own use. Nothing here looks it up. */
  readonly revocationReferenceId?: string | undefined;
}

/** One fact, stated by an authority that holds the role for it. It is structural evidence, not a signature. */
export interface ValidatedHostAttestation extends Scoped, Sealed<'ValidatedHostAttestation'> {
  readonly id: AttestationId;
  readonly issuer: Issuer;
  readonly role: AuthorityRole;
  readonly validity: ValidityWindow;
  readonly fact: AttestedFact;
  readonly revocationReferenceId: EvidenceId | undefined;
}

const attestation = brand<ValidatedHostAttestation, HostCapabilityBoundary>();
const readClaim = claimReader<HostAttestationClaim>('attestation', [
  'id',
  'issuerId',
  'role',
  'subject',
  'tenant',
  'session',
  'validity',
  'fact',
  'revocationReferenceId',
]);

export const isHostAttestation = attestation.is;

export function validateHostAttestation(
  authority: HostAuthority,
  claim: HostAttestationClaim,
  evaluationTime: EpochSeconds,
): ValidatedHostAttestation {
  const { issuer } = readSealed(authority, isHostAuthority, 'authority');
  const { id, issuerId, role, subject, tenant, session, validity, fact, revocationReferenceId } = readClaim(claim);
  const scope = readScoped(subject, tenant, session);
  const fields = {
    id: readIdentifier<'attestation'>(id, 'attestation'),
    issuer,
    role: readRole(role),
    subject: scope.subject,
    tenant: scope.tenant,
    session: scope.session,
    validity: readValidityWindow(validity),
    fact: readFact(fact),
    revocationReferenceId: readOptionalIdentifier<'evidence'>(revocationReferenceId, 'revocationReference'),
  };

  requireEqual(readIdentifier(issuerId, 'issuer'), issuer.id, 'issuer');
  if (!issuer.roles.includes(fields.role)) fail('roleNotHeld', 'role');
  if (roleOfFact[fields.fact.kind] !== fields.role) fail('wrongRole', 'fact');
  requireFresh(fields.validity, readTime(evaluationTime, 'evaluationTime'), 'attestation');
  return attestation.seal(fields, boundaryOf(authority));
}

/** Whether an authority of this very boundary made the attestation. */
export function isAttestedUnder(value: ValidatedHostAttestation, boundary: HostCapabilityBoundary): boolean {
  return attestation.is(value) && attestation.reveal(value) === boundary;
}

/** Refuses unless `value` is a fresh attestation of exactly this fact, about exactly this scope. */
export function requireAttested(
  value: ValidatedHostAttestation,
  fact: AttestedFact,
  scope: Scoped,
  time: EpochSeconds,
): void {
  readSealed(value, attestation.is, 'attestation');
  if (value.role !== roleOfFact[fact.kind]) fail('wrongRole', 'attestation');
  requireSameScope(value, scope);
  requireEqual(value.fact, fact, 'fact');
  requireFresh(value.validity, readTime(time, 'evaluationTime'), 'attestation');
}
