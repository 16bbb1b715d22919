import { ProtocolFailure } from '@securetoolkit/foundation';
import { schemaProblem, validateToolDefinition, type ToolDefinition } from '@securetoolkit/requests';
import type { CompileOptions } from './compiled.js';
import type { Tool } from './policy.js';
import { quote, suggest, type Problems } from './problems.js';
import type { ToolStatement } from './statement.js';

/** A listed tool that is offered, and whose definition the protocol accepts. */
export interface RegisteredTool {
  readonly stated: ToolStatement;
  readonly given: Tool;
  readonly definition: ToolDefinition;
}

export function registerTools(
  listed: readonly ToolStatement[],
  offered: readonly Tool[],
  options: CompileOptions,
  problems: Problems,
): Map<string, RegisteredTool> {
  const byName = Map.groupBy(offered, ({ name }) => name);
  const listedNames = new Set(listed.map(({ name }) => name));
  const unlisted = [...byName.keys()].filter((name) => typeof name === 'string' && !listedNames.has(name));

  const registered = new Map<string, RegisteredTool>();
  for (const stated of listed) {
    const { name } = stated;
    if (problems.isFull || problems.isFaulty(['tools', name])) continue;
    const [given, twin] = byName.get(name) ?? [];
    const outcome = !given
      ? `The tool ${quote(name)} is not offered.${suggest(name, unlisted)}`
      : twin
        ? `Two tools are named ${quote(name)}. Give one of their servers a "prefix".`
        : define(stated, given, options.eager === true);
    if (typeof outcome !== 'string') registered.set(name, outcome);
    else if (options.toolsMayChange) problems.warn(['tools', name], `${outcome} Calls of it are denied.`);
    else problems.error(['tools', name], outcome, 'key');
  }
  return registered;
}

function define(stated: ToolStatement, given: Tool, eager: boolean): RegisteredTool | string {
  const { name, effect, resources } = stated;
  const unusable = (problem: string): string => `The tool ${quote(name)} cannot be used: ${problem}.`;
  try {
    const { inputSchema } = given;
    const definition = validateToolDefinition({
      name,
      inputSchema,
      capabilities: [effect],
      resourcePaths: [...new Set(resources.map((field) => field.name))],
    });
    const problem = eager ? schemaProblem(inputSchema) : undefined;
    return problem === undefined ? { stated, given, definition } : unusable(problem);
  } catch (error) {
    if (!(error instanceof ProtocolFailure)) throw error;
    return unusable(schemaProblem(given.inputSchema) ?? error.message);
  }
}
