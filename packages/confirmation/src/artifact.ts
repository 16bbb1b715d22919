import { readScoped, requireSameScope, type Scoped, type SecurityScopeClaim } from '@securetoolkit/attestations';
import {
  brand,
  claimReader,
  fail,
  readChoice,
  readSealed,
  readVersion,
  requireEqual,
  type Fields,
  type Sealed,
} from '@securetoolkit/foundation';
import {
  readIdentifier,
  readOptionalIdentifier,
  readTime,
  requireWithin,
  type AuthorityId,
  type ConfirmationId,
  type DelegationId,
  type EpochSeconds,
} from '@securetoolkit/identifiers';
import { isConfirmationAuthority, requireAuthorityOver, type ConfirmationAuthority } from './authority.js';
import {
  confirmationResponses,
  isChallengeBinding,
  isConfirmationChallenge,
  requireIssuableAfter,
  type ChallengeBinding,
  type ConfirmationChallenge,
  type ConfirmationResponse,
} from './challenge.js';
import { requireBoundedInterval } from './interval.js';
import { intervalOf } from './prospective-authorization.js';

export const artifactVersions = Object.freeze([1] as const);
export const maxConfirmationSeconds = 24 * 60 * 60;

/** The host's record of an answer. The subject, tenant, session and delegation are those of whoever gave it. */
export interface ResponseClaim extends SecurityScopeClaim {
  readonly version: 1;
  readonly id: string;
  readonly challengeId: string;
  /** The binding from which the host drew what it showed. */
  readonly challengeBinding: ChallengeBinding;
  readonly delegationId?: string | undefined;
  readonly response: ConfirmationResponse;
  readonly confirmedAt: EpochSeconds;
  readonly expiresAt: EpochSeconds;
}

/** Who confirmed, and on whose word. It cannot attest anything further. */
export interface ConfirmationEvidence extends Scoped {
  readonly authorityId: AuthorityId;
  readonly role: 'confirmationAuthority';
  readonly delegationId: DelegationId | undefined;
}

/** One challenge binding with its answer. It holds no authorization. */
export interface ArtifactBinding extends Sealed<'ArtifactBinding'> {
  readonly version: 1;
  readonly id: ConfirmationId;
  readonly challenge: ChallengeBinding;
  readonly evidence: ConfirmationEvidence;
  readonly response: 'affirmative';
  readonly confirmedAt: EpochSeconds;
  readonly expiresAt: EpochSeconds;
}

/** The host's word that the subject said yes to one exact challenge, in time. It is not permission to run the call. */
export interface ConfirmationArtifact extends Sealed<'ConfirmationArtifact'> {
  readonly binding: ArtifactBinding;
}

const binding = brand<ArtifactBinding, ConfirmationAuthority>();
const artifact = brand<ConfirmationArtifact>();
const readClaim = claimReader<ResponseClaim>('confirmation', [
  'version',
  'id',
  'challengeId',
  'challengeBinding',
  'subject',
  'tenant',
  'session',
  'delegationId',
  'response',
  'confirmedAt',
  'expiresAt',
]);

export const isArtifactBinding = binding.is;
export const isConfirmationArtifact = artifact.is;

/** Only an explicit `affirmative` yields an artifact. The host must close the challenge after any answer. */
export function attestConfirmation(
  authority: ConfirmationAuthority,
  challenge: ConfirmationChallenge,
  claim: ResponseClaim,
): ConfirmationArtifact {
  const { id: authorityId, role } = readSealed(authority, isConfirmationAuthority, 'confirmationAuthority');
  const asked = readSealed(challenge, isConfirmationChallenge, 'challenge').binding;
  const unchecked = readClaim(claim);
  const fields = {
    version: readVersion(unchecked.version, artifactVersions),
    id: readIdentifier<'confirmation'>(unchecked.id, 'confirmationId'),
    challenge: asked,
    evidence: Object.freeze({
      authorityId,
      role,
      ...readScoped(unchecked.subject, unchecked.tenant, unchecked.session),
      delegationId: readOptionalIdentifier<'delegation'>(unchecked.delegationId, 'delegation'),
    }),
    response: readAffirmative(unchecked.response),
    confirmedAt: readTime(unchecked.confirmedAt, 'confirmedAt'),
    expiresAt: readTime(unchecked.expiresAt, 'expiresAt'),
  };

  requireEqual(readIdentifier(unchecked.challengeId, 'challengeId'), asked.id, 'challengeId');
  requireEqual(readSealed(unchecked.challengeBinding, isChallengeBinding, 'challenge'), asked, 'challenge');
  requireSoundAnswer(fields, authority);
  return artifact.seal({ binding: binding.seal(fields, authority) });
}

/** Refuses a binding that another authority attested, and repeats the checks under which it was made. */
export function requireAttestedBy(value: ArtifactBinding, authority: ConfirmationAuthority): void {
  requireSoundAnswer(value, authority);
  requireEqual(binding.reveal(value), authority, 'confirmationAuthority');
}

function readAffirmative(value: unknown): 'affirmative' {
  const response = readChoice(value, confirmationResponses, 'response');
  return response === 'affirmative' ? response : fail('notAffirmative', 'response');
}

function requireSoundAnswer(answer: Fields<ArtifactBinding>, authority: ConfirmationAuthority): void {
  const { challenge, evidence, confirmedAt, expiresAt } = answer;
  const { prospective } = challenge;
  const { input } = prospective;

  requireAuthorityOver(input, authority);
  requireSameScope(evidence, input.context);
  requireEqual(evidence.delegationId, input.context.delegationId, 'delegation');
  requireWithin(confirmedAt, challenge.issuedAt, challenge.expiresAt, 'challenge');
  requireBoundedInterval(confirmedAt, expiresAt, maxConfirmationSeconds, input, 'confirmation');
  requireIssuableAfter(confirmedAt, prospective);
  if (intervalOf(prospective, confirmedAt).expiresAt > expiresAt) fail('outlivesConfirmation', 'authorization');
}
