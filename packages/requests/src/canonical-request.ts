import { brand, claimReader, readSealed, readVersion, type Sealed } from '@securetoolkit/foundation';
import { readIdentifier, type Identifier, type ResourceId } from '@securetoolkit/identifiers';
import { deriveResources, readArguments, type ArgumentsClaim } from './arguments.js';
import type { FieldPath } from './field-path.js';
import type { CanonicalJson } from './json/canonical.js';
import { mutableCopy, type Json, type JsonObject } from './json/json.js';
import { failWith } from './refusal.js';
import { isToolDefinitionReference, type ToolDefinitionReference } from './registry.js';
import { readResolvedPaths, type ResolvedPathEntry } from './resolved-paths.js';
import { argumentRulesOf } from './tool-definition.js';

/** Version 1 is RFC 8785. */
export const canonicalizationVersions: readonly [1] = Object.freeze([1] as const);

export type CanonicalizationVersion = (typeof canonicalizationVersions)[number];
export type AssessmentId = Identifier<'assessment'>;

export type CanonicalRequestClaim = ArgumentsClaim & {
  readonly version: CanonicalizationVersion;
  readonly tool: ToolDefinitionReference;
  readonly assessmentId: string;
};

/**
 * Ties evidence to one request. It shows only its identifier, yet never equals the assessment of another tool, other
 * arguments or other resolved paths, even under the same identifier.
 */
export interface ProposalAssessmentReference extends Sealed<'ProposalAssessmentReference'> {
  readonly id: AssessmentId;
}

/**
 * One exact call whose arguments fit its tool's schema. The arguments count in equality but never show in JSON or in
 * an inspected value. It does not prove that the call is wanted or allowed.
 */
export interface CanonicalRequest extends Sealed<'CanonicalRequest'> {
  readonly version: CanonicalizationVersion;
  readonly tool: ToolDefinitionReference;
  /** The identifiers at the definition's resource paths: distinct and sorted. */
  readonly resources: readonly ResourceId[];
  readonly assessment: ProposalAssessmentReference;
}

interface Content {
  readonly tool: ToolDefinitionReference;
  readonly json: CanonicalJson;
  readonly paths: ReadonlyMap<string, string | null> | undefined;
}

const assessment = brand<ProposalAssessmentReference, Content>({
  compared: ({ tool, json, paths }) => [tool, json.text, Object.fromEntries(paths ?? [])],
});
// A request's content is its assessment's, and is compared there.
const canonicalRequest = brand<CanonicalRequest, Content>({ compared: () => undefined });
const readClaim = claimReader<CanonicalRequestClaim>('request', [
  'version',
  'tool',
  'assessmentId',
  'arguments',
  'argumentsText',
]);

export const isCanonicalRequest: (value: unknown) => value is CanonicalRequest = canonicalRequest.is;
export const isProposalAssessmentReference: (value: unknown) => value is ProposalAssessmentReference = assessment.is;

export function validateCanonicalRequest(claim: CanonicalRequestClaim): CanonicalRequest {
  const { version, tool, assessmentId, arguments: value, argumentsText } = readClaim(claim);
  const knownVersion = readVersion(version, canonicalizationVersions);
  const reference = readSealed(tool, isToolDefinitionReference, 'tool');
  const id = readIdentifier<'assessment'>(assessmentId, 'assessment');
  const { schema, resourcePaths } = argumentRulesOf(reference.definition);
  let json: CanonicalJson;
  try {
    json = readArguments(schema, value, argumentsText);
  } catch (error) {
    failWith(error, 'arguments');
  }
  return seal(knownVersion, id, readResourcesAt(json.value, resourcePaths), {
    tool: reference,
    json,
    paths: undefined,
  });
}

/**
 * The same call with the host's resolution of its path arguments, in place of any earlier one. The result is another
 * request with another assessment, so bind before gathering evidence. Nothing proves that the resolution is true.
 */
export function bindResolvedPaths(request: CanonicalRequest, entries: readonly ResolvedPathEntry[]): CanonicalRequest {
  const { tool, json } = contentOf(request);
  return seal(request.version, request.assessment.id, request.resources, {
    tool,
    json,
    paths: readResolvedPaths(entries),
  });
}

/** Where the host said that a written path leads. Undefined if it did not say, or could not tell. */
export function resolvedPath(request: CanonicalRequest, written: string): string | undefined {
  return contentOf(request).paths?.get(written) ?? undefined;
}

/** The checked arguments, deeply frozen. */
export function argumentsOf(request: CanonicalRequest): JsonObject {
  return contentOf(request).json.value as JsonObject;
}

/** A fresh copy of the checked arguments, free to change: what the tool should be given. */
export function copyArguments(request: CanonicalRequest): Record<string, Json> {
  return mutableCopy(contentOf(request).json.value) as Record<string, Json>;
}

/** The arguments as RFC 8785 text. Two requests have the same text exactly when they have the same arguments. */
export function canonicalText(request: CanonicalRequest): string {
  return contentOf(request).json.text;
}

function contentOf(request: CanonicalRequest): Content {
  return canonicalRequest.reveal(request, 'request');
}

function readResourcesAt(value: Json, paths: readonly FieldPath[]): readonly ResourceId[] {
  try {
    return deriveResources(value, paths);
  } catch (error) {
    return failWith(error, 'resources');
  }
}

function seal(
  version: CanonicalizationVersion,
  id: AssessmentId,
  resources: readonly ResourceId[],
  content: Content,
): CanonicalRequest {
  return canonicalRequest.seal(
    { version, tool: content.tool, resources, assessment: assessment.seal({ id }, content) },
    content,
  );
}
