import type { StandardJSONSchemaV1 } from '@standard-schema/spec';
import { InputError } from '../errors.js';
import type { Tool } from '../policy/policy.js';

export interface FrameworkTool {
  readonly name: string;
  /** The JSON Schema that the model is shown. */
  readonly shown: object;
  /** What the framework parses the model's arguments with, if anything. `execute` gets its output. */
  readonly parser?: unknown;
}

/**
 * Describes the arguments that a tool's `execute` gets. After a parser these need not fit the schema that the model
 * saw, and the parser has checked them already, so the guard keeps only their names and, where it is told, their types.
 */
export function describeTool({ name, shown, parser }: FrameworkTool): Tool {
  if ('type' in shown && ![shown.type].flat().includes('object')) {
    throw new InputError(`The tool "${name}" cannot be guarded: its arguments must be an object.`);
  }
  if (parser === undefined) return { name, inputSchema: shown };
  const output = outputSchema(parser);
  return { name, inputSchema: { ...outline(output ?? shown, output !== undefined), type: 'object' } };
}

function outputSchema(parser: unknown): object | undefined {
  const standard = (parser as Partial<StandardJSONSchemaV1>)['~standard'] as
    Partial<StandardJSONSchemaV1.Props> | undefined;
  try {
    return standard?.jsonSchema?.output({ target: 'draft-07', libraryOptions: { unrepresentable: 'any' } });
  } catch {
    // Standard Schema lets a library throw for an output that it cannot describe.
    return undefined;
  }
}

function outline(schema: object, typed: boolean): object {
  const inner = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(inner);
    return typeof value === 'object' && value !== null ? outline(value, typed) : value;
  };
  const named = (schemas: unknown): object =>
    Object.fromEntries(Object.entries(schemas as object).map(([name, value]) => [name, inner(value)]));

  const kept = Object.entries(schema).flatMap(([keyword, value]: [string, unknown]): [string, unknown][] => {
    switch (keyword) {
      case '$schema':
      case '$ref':
        return [[keyword, value]];
      case 'type':
        return typed ? [[keyword, value]] : [];
      case 'properties':
      case 'patternProperties':
      case 'definitions':
      case '$defs':
        return [[keyword, named(value)]];
      case 'additionalProperties':
      case 'items':
      case 'prefixItems':
      case 'allOf':
      case 'anyOf':
        return [[keyword, inner(value)]];
      case 'oneOf':
        // Outlines overlap where the full branches did not.
        return [['anyOf', inner(value)]];
      default:
        return [];
    }
  });
  return Object.fromEntries(kept);
}
