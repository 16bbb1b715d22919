import type { FunctionTool, Tool as AgentTool } from '@openai/agents-core';
import { getFunctionToolDisplayName } from '@openai/agents-core/utils';
import { prepareFunctionToolInput } from '@openai/agents-core/utils/internal';
import { describeTool, InputError, type Tool } from '@securetoolkit/guard';

/** For `definePolicy`: what each tool's function gets, by name. A tool's type has no name, so give a record. */
export type ArgumentsOf<Tools> = {
  [Name in keyof Tools]: Tools[Name] extends { needsApproval(context: never, input: infer Input): unknown }
    ? Input
    : never;
};

/** The `tools` for `createGuard`. Throws an `InputError` for a tool that cannot be guarded. */
export function describeTools<Context>(tools: readonly AgentTool<Context>[]): Tool[] {
  return tools.map(guardable).map((tool) =>
    // Only a strict tool has a parser, and the SDK keeps it to itself.
    describeTool({ name: nameOf(tool), shown: tool.parameters, parser: tool.strict ? tool : undefined }),
  );
}

/** In a namespace, that is `namespace.tool`. */
export function nameOf(tool: { readonly name: string }): string {
  return getFunctionToolDisplayName(tool) ?? tool.name;
}

export function guardable<Context>(tool: AgentTool<Context>): FunctionTool<Context> {
  const refuse = (reason: string): never => {
    throw new InputError(`The tool "${tool.name}" cannot be guarded: ${reason}.`);
  };
  if (tool.type === 'hosted_tool') return refuse('the provider executes it');
  if (tool.type !== 'function') return refuse('only function tools can be');
  if ('on' in tool) return refuse("it is an agent. Guard that agent's own tools, and list it beside the guarded ones");
  if (prepareFunctionToolInput(tool, '') === undefined) {
    return refuse('tool() of this copy of @openai/agents did not make it, so its parsed arguments are out of reach');
  }
  return tool as FunctionTool<Context>;
}
