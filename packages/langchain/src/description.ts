import { DynamicStructuredTool, DynamicTool, StructuredTool, Tool as StringTool } from '@langchain/core/tools';
import { toJsonSchema } from '@langchain/core/utils/json_schema';
import { isInteropZodSchema } from '@langchain/core/utils/types';
import { describeTool, InputError, type Tool } from '@securetoolkit/guard';

type InputOf<Given> = Given extends { func(input: infer Input, ...rest: never[]): unknown }
  ? [Input] extends [string]
    ? { input: string }
    : Input
  : unknown;

/** For `definePolicy`: what each tool's function gets, by name. */
export type ArgumentsOf<Tools extends readonly { readonly name: string }[]> = {
  [Given in Tools[number] as Given['name']]: InputOf<Given>;
};

/** The `tools` for `createGuard`. Throws an `InputError` for a tool that cannot be guarded. */
export function describeTools(tools: readonly object[]): Tool[] {
  return tools.map(guardable).map((tool) => {
    const { name, schema } = tool;
    if (takesText(tool)) return { name, inputSchema: { type: 'object', properties: { input: { type: 'string' } } } };
    if (isInteropZodSchema(schema)) return describeTool({ name, shown: shownSchema(tool), parser: schema });
    return describeTool({ name, shown: toJsonSchema(schema) });
  });
}

function shownSchema({ schema }: StructuredTool): object {
  return toJsonSchema(schema, { io: 'input', unrepresentable: 'any' });
}

/** Such a tool gets one string, which the model, and so the policy, knows as `input`. */
export function takesText(tool: StructuredTool): boolean {
  return tool instanceof StringTool;
}

const standardTools = [StructuredTool, StringTool, DynamicTool, DynamicStructuredTool];

export function guardable(tool: object): StructuredTool {
  const { name, type } = tool as { name?: string; type?: string };
  const refuse = (reason: string): never => {
    throw new InputError(`The tool "${name ?? type ?? ''}" cannot be guarded: ${reason}.`);
  };
  if (!('invoke' in tool)) return refuse('the provider executes it');
  if (!(tool instanceof StructuredTool)) return refuse('it is not a StructuredTool of this copy of @langchain/core');
  if (tool.metadata?.headlessTool === true) return refuse('it has no function, so it runs somewhere else');
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- `invoke` goes through it.
  if (!standardTools.some(({ prototype }) => tool.invoke === prototype.invoke && tool.call === prototype.call)) {
    return refuse('it overrides invoke or call, which could act before _call is checked');
  }
  return tool as StructuredTool;
}
