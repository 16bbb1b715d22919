import {
  atConfirmation,
  attestConfirmation,
  deriveConfirmationRequirement,
  issueConfirmedAuthorization,
  validateChallenge,
  validateConfirmation,
  validateConfirmationAuthority,
  validateConfirmedAuthorization,
  validateProspectiveAuthorization,
  type ConfirmationChallenge,
  type ProspectiveAuthorizationClaim,
  type ValidatedConfirmedAuthorization,
} from '@securetoolkit/confirmation';
import { evaluatePolicy, type PolicySnapshot } from '@securetoolkit/policy';
import type { CanonicalRequest } from '@securetoolkit/requests';
import type { Origins } from '../flow/origin.js';
import type { Identity } from '../session/identity.js';
import type { Influence } from '../session/marks.js';
import { Domain } from './domain.js';
import { termsOf } from './issuance.js';

/** Plain data from which any process can build the same challenge again, in a domain of its own. Times are seconds. */
export interface ChallengeClaims {
  readonly id: string;
  readonly consumptionId: string;
  readonly issuedAt: number;
  readonly expiresAt: number;
  /** How long after the answer the call may still run. */
  readonly lifetime: number;
  readonly influence: Influence;
  readonly provenance: Origins['provenance'];
}

/** Phase 7, with the expectations that the host keeps for itself. */
export class Challenge {
  readonly sealed: ConfirmationChallenge;
  readonly #claims: ChallengeClaims;
  readonly #domain: Domain;
  readonly #prospective: ProspectiveAuthorizationClaim;

  /** Steps 1 to 6. */
  constructor(identity: Identity, snapshot: PolicySnapshot, request: CanonicalRequest, claims: ChallengeClaims) {
    const { id, consumptionId, issuedAt, expiresAt, lifetime, influence, provenance } = claims;
    const domain = new Domain({ ...identity, complete: !influence.partial }, issuedAt);
    const decision = evaluatePolicy(snapshot, domain.input(request, provenance, influence, issuedAt));
    const requirement = deriveConfirmationRequirement(decision);
    const openSeconds = expiresAt - issuedAt;
    const { expiresAt: earliestExpiry, ...terms } = termsOf(decision, consumptionId, lifetime, openSeconds + lifetime);

    this.#claims = claims;
    this.#domain = domain;
    this.#prospective = { ...terms, issuedAt: atConfirmation, lifetime, latestExpiry: earliestExpiry + openSeconds };
    const prospective = validateProspectiveAuthorization(domain.boundary, this.#prospective);
    this.sealed = validateChallenge(domain.boundary, { version: 1, id, requirement, prospective, issuedAt, expiresAt });
  }

  /** Steps 8 to 13, for a person whom the host's own record shows to have approved at `confirmedAt`. */
  authorize(confirmedAt: number, now: number): ValidatedConfirmedAuthorization {
    const { id, lifetime } = this.#claims;
    const { boundary, ceiling, scope } = this.#domain;
    const authority = validateConfirmationAuthority(boundary, { id: 'confirmationauthority', ceiling });
    const asked = { challengeId: id, challengeBinding: this.sealed.binding };
    const artifact = attestConfirmation(authority, this.sealed, {
      version: 1,
      id,
      ...asked,
      subject: scope.subject,
      tenant: scope.tenant,
      session: scope.session,
      response: 'affirmative',
      confirmedAt,
      expiresAt: confirmedAt + lifetime,
    });

    const expected = {
      boundary,
      authority,
      ...asked,
      confirmationId: id,
      artifactBinding: artifact.binding,
      prospective: this.#prospective,
    };
    const eligibility = validateConfirmation(artifact, expected, now);
    return validateConfirmedAuthorization(issueConfirmedAuthorization(eligibility, expected, now), expected, now);
  }
}
