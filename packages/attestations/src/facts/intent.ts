import { claimReader, fail, readChoice, readPositive, readSealed, readVersion } from '@securetoolkit/foundation';
import {
  readIdentifier,
  readValidityWindow,
  type CapabilityId,
  type IntentId,
  type ResourceId,
  type ValidityWindow,
} from '@securetoolkit/identifiers';
import {
  isCanonicalRequest,
  isToolDefinitionReference,
  readCapabilities,
  readResources,
  type CanonicalRequest,
  type ToolDefinitionReference,
} from '@securetoolkit/requests';

export const intentVersions = Object.freeze([1] as const);
export const intentTargetKinds = Object.freeze(['exactRequest', 'boundedTool'] as const);

/** One exact request, or one exact tool definition in one exact registry snapshot. There is no wider target. */
export type IntentTarget =
  | { readonly kind: 'exactRequest'; readonly request: CanonicalRequest }
  | { readonly kind: 'boundedTool'; readonly tool: ToolDefinitionReference };

export interface IntentFactClaim {
  readonly kind: 'userIntent';
  readonly version: 1;
  readonly id: string;
  readonly target: IntentTarget;
  readonly capabilities: readonly string[];
  readonly resources: readonly string[];
  readonly validity: ValidityWindow;
  readonly renewalGeneration: number;
}

export interface IntentFact extends IntentFactClaim {
  readonly id: IntentId;
  readonly capabilities: readonly CapabilityId[];
  readonly resources: readonly ResourceId[];
}

export const intentFactKeys = [
  'kind',
  'version',
  'id',
  'target',
  'capabilities',
  'resources',
  'validity',
  'renewalGeneration',
] as const;
const readClaim = claimReader<IntentFactClaim>('fact', intentFactKeys);
const readTargetClaim = claimReader<IntentTarget>('target', ['kind', 'request', 'tool']);

export function readIntentFact(claim: unknown): IntentFact {
  const { version, id, target, capabilities, resources, validity, renewalGeneration } = readClaim(claim);
  return Object.freeze({
    kind: 'userIntent',
    version: readVersion(version, intentVersions),
    id: readIdentifier<'intent'>(id, 'intent'),
    target: Object.freeze(readTarget(target)),
    capabilities: readCapabilities(capabilities),
    resources: readResources(resources),
    validity: readValidityWindow(validity),
    renewalGeneration: readPositive(renewalGeneration, 'renewalGeneration'),
  });
}

function readTarget(claim: unknown): IntentTarget {
  const { kind, request, tool } = readTargetClaim(claim);
  const isExact = readChoice(kind, intentTargetKinds, 'target') === 'exactRequest';
  if ((isExact ? tool : request) !== undefined) fail('unknownField', 'target');
  return isExact
    ? { kind: 'exactRequest', request: readSealed(request, isCanonicalRequest, 'request') }
    : { kind: 'boundedTool', tool: readSealed(tool, isToolDefinitionReference, 'tool') };
}
