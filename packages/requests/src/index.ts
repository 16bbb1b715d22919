export type { ArgumentsClaim } from './arguments.js';
export {
  argumentsOf,
  bindResolvedPaths,
  canonicalizationVersions,
  canonicalText,
  copyArguments,
  isCanonicalRequest,
  isProposalAssessmentReference,
  resolvedPath,
  validateCanonicalRequest,
  type AssessmentId,
  type CanonicalizationVersion,
  type CanonicalRequest,
  type CanonicalRequestClaim,
  type ProposalAssessmentReference,
} from './canonical-request.js';
export { explainArguments, schemaProblem, type ArgumentProblem } from './explanations.js';
export { blocked, maxFieldPathLength, parseFieldPath, valuesAt, type FieldPath } from './field-path.js';
export { canonicalize } from './json/canonical.js';
export type { Json, JsonObject } from './json/json.js';
export { maxJsonBytes, maxJsonContainers, maxJsonDepth, maxJsonValues } from './json/limits.js';
export {
  isRegistrySnapshot,
  isToolDefinitionReference,
  maxTools,
  referenceTool,
  validateRegistrySnapshot,
  type RegistryId,
  type RegistrySnapshot,
  type RegistrySnapshotClaim,
  type ToolDefinitionReference,
} from './registry.js';
export { maxResolvedPaths, type ResolvedPathEntry } from './resolved-paths.js';
export { declaredNames, typesAt } from './schema/fields.js';
export type { JsonType } from './schema/structure.js';
export { maxCapabilities, maxResources, readCapabilities, readResources } from './scope.js';
export {
  isToolDefinition,
  maxResourcePaths,
  maxToolNameLength,
  readToolName,
  validateToolDefinition,
  type ToolDefinition,
  type ToolDefinitionClaim,
} from './tool-definition.js';
