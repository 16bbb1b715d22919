import { readSealed } from '@securetoolkit/foundation';
import { deriveResources, readArguments, type ArgumentsClaim } from './arguments.js';
import { Refusal } from './refusal.js';
import { InputSchema } from './schema/input-schema.js';
import { argumentRulesOf, isToolDefinition, type ToolDefinition } from './tool-definition.js';

/** Reads as `path: problem`. It may name a key that the caller wrote, and never quotes a value. */
export interface ArgumentProblem {
  /** Such as `items[2].owner`, or `arguments` for the whole. Printable ASCII: an unusual key is quoted and escaped. */
  readonly path: string;
  readonly problem: string;
}

const shownKeyLength = 64;
const shownSteps = 12;

/** The first thing for which `validateCanonicalRequest` would refuse these arguments, in words that a model can act on. */
export function explainArguments(definition: ToolDefinition, claim: ArgumentsClaim): ArgumentProblem | undefined {
  const { schema, resourcePaths } = argumentRulesOf(readSealed(definition, isToolDefinition, 'tool'));
  const refusal = refusalOf(() =>
    deriveResources(readArguments(schema, claim.arguments, claim.argumentsText).value, resourcePaths),
  );
  if (refusal?.reason === 'unusableSchema')
    return { path: 'arguments', problem: "cannot be checked, as this tool's schema is unusable" };
  return refusal && { path: showPath(refusal) || 'arguments', problem: refusal.message };
}

/** Why a schema cannot be used, for the operator. This compiles the schema, which takes about a millisecond. */
export function schemaProblem(inputSchema: unknown): string | undefined {
  const refusal = refusalOf(() => new InputSchema(inputSchema).compile());
  return refusal && `${showPath(refusal) || 'the schema'} ${printable(refusal.message)}`;
}

function refusalOf(action: () => unknown): Refusal | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

function showPath({ path, reason }: Refusal): string {
  // Where a limit was crossed says nothing about where the excess is.
  const steps = reason === 'limitExceeded' && path.length > shownSteps ? path.slice(0, 1) : path;
  return steps.map(showStep).join('').replace(/^\./, '');
}

function showStep(step: string | number): string {
  if (typeof step === 'number') return `[${step}]`;
  const key = step.length > shownKeyLength ? `${step.slice(0, shownKeyLength)}...` : step;
  return /^[\w$-]+$/.test(key) ? `.${key}` : `[${printable(JSON.stringify(key))}]`;
}

function printable(text: string): string {
  return text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
