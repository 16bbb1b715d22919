import {
  atConfirmation,
  attestConfirmation,
  deriveConfirmationRequirement,
  issueConfirmedAuthorization,
  validateChallenge,
  validateConfirmation,
  validateConfirmationAuthority,
  validateProspectiveAuthorization,
  type ChallengeClaim,
  type ConfirmationExpectations,
  type ProspectiveAuthorizationClaim,
  type ResponseClaim,
} from '@securetoolkit/confirmation';
import type { Rule } from '@securetoolkit/policy';
import { now } from '../../attestations/test/host.js';
import { confirm, sketchIssuance } from '../../authorization/test/issuance.js';
import type { InputSketch } from '../../evaluation-input/test/inputs.js';

/** What to change at each step. By default the question is open from 10 to 600 seconds after `now`, and answered at 100. */
export interface ConfirmationSketch {
  rules?: Rule[];
  input?: InputSketch;
  prospective?: Partial<ProspectiveAuthorizationClaim>;
  challenge?: Partial<ChallengeClaim>;
  response?: Partial<ResponseClaim>;
}

/** Steps 1 to 6, with the claim of an affirmative answer. */
export function ask(sketch: ConfirmationSketch = {}) {
  const { host, boundary, claim } = sketchIssuance(sketch.rules ?? [confirm], sketch.input);
  const { expiresAt, ...terms } = claim;
  const prospective: ProspectiveAuthorizationClaim = {
    ...terms,
    issuedAt: atConfirmation,
    lifetime: expiresAt - terms.issuedAt,
    latestExpiry: now + 1000,
    ...sketch.prospective,
  };
  const challengeClaim: ChallengeClaim = {
    version: 1,
    id: 'challenge-1',
    requirement: deriveConfirmationRequirement(claim.decision),
    prospective: validateProspectiveAuthorization(boundary, prospective),
    issuedAt: now + 10,
    expiresAt: now + 600,
    ...sketch.challenge,
  };
  const challenge = validateChallenge(boundary, challengeClaim);
  const { subject, tenant, session, delegationId } = claim.input.context;
  const response: ResponseClaim = {
    version: 1,
    id: 'confirmation-1',
    challengeId: challenge.binding.id,
    challengeBinding: challenge.binding,
    subject,
    tenant,
    session,
    delegationId,
    response: 'affirmative',
    confirmedAt: now + 100,
    expiresAt: now + 900,
    ...sketch.response,
  };
  const authority = validateConfirmationAuthority(boundary, { id: 'approvals', ceiling: host.ceiling });
  return { host, boundary, authority, prospective, challengeClaim, challenge, response };
}

/** Steps 1 to 8, with the expectations that the host keeps. */
export function answer(sketch: ConfirmationSketch = {}) {
  const asked = ask(sketch);
  const { boundary, authority, prospective, challenge, response } = asked;
  const artifact = attestConfirmation(authority, challenge, response);
  const expectations: ConfirmationExpectations = {
    boundary,
    authority,
    challengeId: response.challengeId,
    confirmationId: response.id,
    challengeBinding: challenge.binding,
    artifactBinding: artifact.binding,
    prospective,
  };
  return { ...asked, artifact, expectations };
}

/** Steps 1 to 12, at the earliest time that they allow. */
export function issue(sketch: ConfirmationSketch = {}) {
  const answered = answer(sketch);
  const { artifact, expectations, prospective, response } = answered;
  const time = prospective.issuedAt === atConfirmation ? response.confirmedAt : prospective.issuedAt;
  const eligibility = validateConfirmation(artifact, expectations, time);
  return {
    ...answered,
    time,
    eligibility,
    authorization: issueConfirmedAuthorization(eligibility, expectations, time),
  };
}
