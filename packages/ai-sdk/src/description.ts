import { describeTool, InputError, type Tool } from '@securetoolkit/guard';
import { asSchema, type InferToolInput, type ToolSet } from 'ai';

/** For `definePolicy`: what each tool's function gets, by name. */
export type ArgumentsOf<Tools extends ToolSet> = { [Name in keyof Tools]: InferToolInput<Tools[Name]> };

type Execute = NonNullable<ToolSet[string]['execute']>;

/** The `tools` for `createGuard`. Throws an `InputError` for a tool that cannot be guarded. */
export function describeTools(tools: ToolSet): Promise<Tool[]> {
  return Promise.all(
    Object.entries(tools).map(async ([name, tool]) => {
      executeOf(name, tool);
      const { jsonSchema, validate } = asSchema(tool.inputSchema);
      return describeTool({ name, shown: await jsonSchema, parser: validate && tool.inputSchema });
    }),
  );
}

export function executeOf(name: string, tool: ToolSet[string]): Execute {
  const refuse = (reason: string): never => {
    throw new InputError(`The tool "${name}" cannot be guarded: ${reason}.`);
  };
  if (tool.isProviderExecuted === true) refuse('the provider executes it');
  if ('experimental_toolCaller' in tool) refuse('the SDK replaces it with one that calls other tools');
  return tool.execute ?? refuse('it has no execute function, so it runs somewhere else');
}
