import { brand, claimReader, fail, readSet, type Sealed } from '@securetoolkit/foundation';
import type { CapabilityId } from '@securetoolkit/identifiers';
import { parseFieldPath, type FieldPath } from './field-path.js';
import type { JsonObject } from './json/json.js';
import { failWith } from './refusal.js';
import { InputSchema } from './schema/input-schema.js';
import { readCapabilities } from './scope.js';

export const maxToolNameLength = 128;
export const maxResourcePaths = 16;

export interface ToolDefinitionClaim {
  /** Visible ASCII characters. Case is kept and matters. */
  readonly name: string;
  /** A JSON Schema object, draft-07 or 2020-12. */
  readonly inputSchema: unknown;
  /** The most that any call of this tool may do. */
  readonly capabilities: readonly string[];
  /** Field paths of the arguments that the host reviewed as resource identifiers. */
  readonly resourcePaths?: readonly string[] | undefined;
}

/**
 * An immutable copy of what the host says a tool is. It does not prove that the schema can be used, which is found at
 * the tool's first request or by `schemaProblem`, nor that the tool behaves as described.
 */
export interface ToolDefinition extends Sealed<'ToolDefinition'> {
  readonly name: string;
  readonly inputSchema: JsonObject;
  readonly capabilities: readonly CapabilityId[];
  readonly resourcePaths: readonly string[];
}

/** Derived wholly from the public fields, so equality passes over it. */
export interface ArgumentRules {
  readonly schema: InputSchema;
  readonly resourcePaths: readonly FieldPath[];
}

const toolDefinition = brand<ToolDefinition, ArgumentRules>({ compared: () => undefined });
const readClaim = claimReader<ToolDefinitionClaim>('tool', ['name', 'inputSchema', 'capabilities', 'resourcePaths']);

export const isToolDefinition: (value: unknown) => value is ToolDefinition = toolDefinition.is;
export const argumentRulesOf: (definition: ToolDefinition) => ArgumentRules = toolDefinition.reveal;

export function validateToolDefinition(claim: ToolDefinitionClaim): ToolDefinition {
  const { name, inputSchema, capabilities, resourcePaths = [] } = readClaim(claim);
  const toolName = readToolName(name);
  const schema = readInputSchema(inputSchema);
  const paths = readSet(resourcePaths, maxResourcePaths, 'resourcePaths', readPathText);
  return toolDefinition.seal(
    {
      name: toolName,
      inputSchema: schema.document,
      capabilities: readCapabilities(capabilities),
      resourcePaths: paths,
    },
    { schema, resourcePaths: paths.map(parseFieldPath) },
  );
}

/** Accepts 1 to 128 visible ASCII characters, exactly as given. */
export function readToolName(value: unknown): string {
  if (typeof value !== 'string') fail(value === undefined ? 'missing' : 'invalidToolName', 'toolName');
  if (value.length > maxToolNameLength) fail('limitExceeded', 'toolName', maxToolNameLength);
  return /^[!-~]+$/.test(value) ? value : fail('invalidToolName', 'toolName');
}

function readInputSchema(value: unknown): InputSchema {
  if (value === undefined) fail('missing', 'inputSchema');
  try {
    return new InputSchema(value);
  } catch (error) {
    return failWith(error, 'inputSchema');
  }
}

function readPathText(value: unknown): string {
  return parseFieldPath(value).join('.') || '.';
}
