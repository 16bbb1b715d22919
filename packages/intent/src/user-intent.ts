import {
  isHostAttestation,
  readIntentFact,
  readScoped,
  requireAttested,
  type IntentFact,
  type IntentFactClaim,
  type IntentTarget,
  type Scoped,
  type SecurityScopeClaim,
  type ValidatedHostAttestation,
} from '@securetoolkit/attestations';
import { brand, claimReader, fail, readSealed, requireEqual, type Sealed } from '@securetoolkit/foundation';
import {
  isSubset,
  readIdentifier,
  readTime,
  requireFresh,
  type CapabilityId,
  type EpochSeconds,
  type IntentId,
  type ResourceId,
  type ValidityWindow,
} from '@securetoolkit/identifiers';

export const maxDisplayTextBytes = 160;

export interface UserIntentClaim extends Omit<IntentFactClaim, 'kind'>, SecurityScopeClaim {
  /** Printable ASCII, for people. It is not attested and never defines scope. */
  readonly displayText?: string | undefined;
  readonly attestationId: string;
}

export interface UserIntentEvidence {
  readonly attestation: ValidatedHostAttestation;
  readonly evaluationTime: EpochSeconds;
}

/** The most that the user meant to allow, as the host captured it. It is an upper bound, not a grant. */
export interface UserIntentEnvelope extends Scoped, Sealed<'UserIntentEnvelope'> {
  readonly version: 1;
  readonly id: IntentId;
  readonly target: IntentTarget;
  readonly capabilities: readonly CapabilityId[];
  readonly resources: readonly ResourceId[];
  readonly validity: ValidityWindow;
  readonly renewalGeneration: number;
  readonly displayText: string | undefined;
  readonly attestation: ValidatedHostAttestation;
}

const intent = brand<UserIntentEnvelope>();
const readClaim = claimReader<UserIntentClaim>('intent', [
  'version',
  'id',
  'subject',
  'tenant',
  'session',
  'target',
  'capabilities',
  'resources',
  'validity',
  'renewalGeneration',
  'displayText',
  'attestationId',
]);
const readEvidence = claimReader<UserIntentEvidence>('evidence', ['attestation', 'evaluationTime']);

export const isUserIntentEnvelope = intent.is;

export function validateUserIntent(claim: UserIntentClaim, evidence: UserIntentEvidence): UserIntentEnvelope {
  const { subject, tenant, session, displayText, attestationId, ...stated } = readClaim(claim);
  const { attestation, evaluationTime } = readEvidence(evidence);
  const fact = readIntentFact(stated);
  const scope = readScoped(subject, tenant, session);
  const text = readDisplayText(displayText);
  const time = readTime(evaluationTime, 'evaluationTime');
  const capture = readSealed(attestation, isHostAttestation, 'attestation');

  requireScopeFitsTarget(fact);
  requireFresh(fact.validity, time, 'intent');
  requireEqual(readIdentifier(attestationId, 'attestation'), capture.id, 'attestation');
  requireAttested(capture, fact, scope, time);

  return intent.seal({
    version: fact.version,
    id: fact.id,
    subject: scope.subject,
    tenant: scope.tenant,
    session: scope.session,
    target: fact.target,
    capabilities: fact.capabilities,
    resources: fact.resources,
    validity: fact.validity,
    renewalGeneration: fact.renewalGeneration,
    displayText: text,
    attestation: capture,
  });
}

function requireScopeFitsTarget({ target, capabilities, resources }: IntentFact): void {
  const { definition } = target.kind === 'exactRequest' ? target.request.tool : target.tool;
  if (!isSubset(capabilities, definition.capabilities)) fail('exceedsDefinition', 'capabilities');
  if (target.kind === 'exactRequest' && !isSubset(target.request.resources, resources))
    fail('exceedsIntent', 'resources');
}

function readDisplayText(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  if (typeof value !== 'string') fail('malformed', 'displayText');
  if (value.length > maxDisplayTextBytes) fail('limitExceeded', 'displayText', maxDisplayTextBytes);
  return /^[ -~]+$/.test(value) ? value : fail('malformed', 'displayText');
}
