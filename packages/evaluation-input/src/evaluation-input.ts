import {
  isAttestedUnder,
  isHostCapabilityBoundary,
  requireSameScope,
  type EntitlementCeiling,
  type HostCapabilityBoundary,
  type ValidatedHostAttestation,
} from '@securetoolkit/attestations';
import {
  brand,
  claimReader,
  fail,
  readPositive,
  readSealed,
  readVersion,
  requireEqual,
  type Fields,
  type Sealed,
} from '@securetoolkit/foundation';
import {
  isSubset,
  readTime,
  requireFresh,
  type CapabilityId,
  type EpochSeconds,
  type ResourceId,
} from '@securetoolkit/identifiers';
import {
  isSecurityContext,
  isUserIntentEnvelope,
  type SecurityContext,
  type UserIntentEnvelope,
} from '@securetoolkit/intent';
import {
  isInfluenceSet,
  isProvenanceSet,
  type ValidatedInfluenceSet,
  type ValidatedProvenanceSet,
} from '@securetoolkit/provenance';
import {
  isCanonicalRequest,
  isToolDefinitionReference,
  readCapabilities,
  readResources,
  type CanonicalRequest,
  type ToolDefinitionReference,
} from '@securetoolkit/requests';
import {
  firstExpiryOf,
  gatherAttestations,
  inOrder,
  requireOneAuthorityDomain,
  requireOneAuthorityPerIssuerId,
} from './applicable-attestations.js';

export const evaluationInputVersions = Object.freeze([1] as const);

export interface EvaluationInputClaim {
  readonly version: 1;
  readonly request: CanonicalRequest;
  readonly tool: ToolDefinitionReference;
  readonly context: SecurityContext;
  readonly intent: UserIntentEnvelope;
  /** What the call requests. */
  readonly capabilities: readonly string[];
  /** Exactly the resources that the request's arguments name. */
  readonly resources: readonly string[];
  readonly provenance: ValidatedProvenanceSet;
  readonly influence: ValidatedInfluenceSet;
  readonly evaluationTime: EpochSeconds;
  readonly renewalGeneration: number;
}

/** Everything that a policy may read about one call, consistent and fresh at `evaluationTime`. It decides nothing. */
export interface EvaluationInput extends EvaluationInputClaim, Sealed<'EvaluationInput'> {
  readonly capabilities: readonly CapabilityId[];
  readonly resources: readonly ResourceId[];
  /** Every attestation on which a part rests, in order of identifier. */
  readonly attestations: readonly ValidatedHostAttestation[];
  /** The one ceiling that all their issuers share. */
  readonly ceiling: EntitlementCeiling;
  /** When the first of the context, the intent and the attestations expires. Nothing built on this input may last longer. */
  readonly evidenceExpiresAt: EpochSeconds;
}

const input = brand<EvaluationInput>();
const readClaim = claimReader<EvaluationInputClaim>('evaluationInput', [
  'version',
  'request',
  'tool',
  'context',
  'intent',
  'capabilities',
  'resources',
  'provenance',
  'influence',
  'evaluationTime',
  'renewalGeneration',
]);

export const isEvaluationInput = input.is;

/** `boundary` is the one that the host kept for itself: no part of the claim can supply it. */
export function validateEvaluationInput(
  boundary: HostCapabilityBoundary,
  claim: EvaluationInputClaim,
): EvaluationInput {
  readSealed(boundary, isHostCapabilityBoundary, 'boundary');
  const parts = readParts(claim);
  // V8 walks a copy several times faster than the frozen list.
  const attestations = [...parts.attestations];

  requireIntendedTarget(parts);
  requireOneSecurityScope(parts);
  requireOneAssessment(parts);
  requireEqual(parts.renewalGeneration, parts.intent.renewalGeneration, 'renewalGeneration');
  requireFreshEvidence(parts, attestations);
  requireOneAuthorityDomain(attestations, boundary, parts.ceiling);
  requireOneAuthorityPerIssuerId(attestations);
  requireRequestWithinBounds(parts);
  return input.seal(parts);
}

/** Whether the input was validated under this very boundary. */
export function isEvaluatedUnder(value: EvaluationInput, boundary: HostCapabilityBoundary): boolean {
  return input.is(value) && isAttestedUnder(value.context.attestation, boundary);
}

type Parts = Fields<EvaluationInput>;

function readParts(claim: unknown): Parts {
  const unchecked = readClaim(claim);
  const version = readVersion(unchecked.version, evaluationInputVersions);
  const request = readSealed(unchecked.request, isCanonicalRequest, 'request');
  const context = readSealed(unchecked.context, isSecurityContext, 'context');
  const intent = readSealed(unchecked.intent, isUserIntentEnvelope, 'intent');
  const provenance = readSealed(unchecked.provenance, isProvenanceSet, 'provenance');
  const influence = readSealed(unchecked.influence, isInfluenceSet, 'influence');
  const evaluationTime = readTime(unchecked.evaluationTime, 'evaluationTime');
  const attestations = gatherAttestations(context, intent, provenance, influence);
  const { capabilities, resources } = unchecked;
  return {
    version,
    request,
    tool: readSealed(unchecked.tool, isToolDefinitionReference, 'tool'),
    context,
    intent,
    // A list taken from a sealed value is already checked and frozen.
    capabilities: capabilities === intent.capabilities ? intent.capabilities : readCapabilities(capabilities),
    resources: resources === request.resources ? request.resources : readResources(resources),
    provenance,
    influence,
    evaluationTime,
    renewalGeneration: readPositive(unchecked.renewalGeneration, 'renewalGeneration'),
    attestations: inOrder(attestations),
    ceiling: context.attestation.issuer.ceiling,
    evidenceExpiresAt: firstExpiryOf(context, intent, attestations),
  };
}

function requireIntendedTarget({ request, tool, intent: { target } }: Parts): void {
  requireEqual(request.tool, tool, 'tool');
  if (target.kind === 'exactRequest') requireEqual(request, target.request, 'target');
  else requireEqual(tool, target.tool, 'target');
}

function requireOneSecurityScope({ context, intent, provenance, influence }: Parts): void {
  requireSameScope(intent, context);
  requireSameScope(provenance.scope, context);
  requireSameScope(influence.scope, context);
}

function requireOneAssessment({ request, provenance, influence }: Parts): void {
  requireEqual(provenance.assessment, request.assessment, 'assessment');
  requireEqual(influence.assessment, request.assessment, 'assessment');
}

function requireFreshEvidence({ context, intent, evaluationTime }: Parts, attestations: Parts['attestations']): void {
  requireFresh(context.validity, evaluationTime, 'context');
  requireFresh(intent.validity, evaluationTime, 'intent');
  for (const { validity } of attestations) requireFresh(validity, evaluationTime, 'attestation');
}

function requireRequestWithinBounds({ request, tool, intent, ceiling, capabilities, resources }: Parts): void {
  if (!isSubset(capabilities, tool.definition.capabilities)) fail('exceedsDefinition', 'capabilities');
  if (!isSubset(capabilities, intent.capabilities)) fail('exceedsIntent', 'capabilities');
  if (!isSubset(capabilities, ceiling.capabilities)) fail('exceedsCeiling', 'capabilities');
  requireEqual(resources, request.resources, 'resources');
  if (!isSubset(resources, intent.resources)) fail('exceedsIntent', 'resources');
  if (!isSubset(resources, ceiling.resources)) fail('exceedsCeiling', 'resources');
}
