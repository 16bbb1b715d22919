import type { CallbackManagerForToolRun } from '@langchain/core/callbacks/manager';
import { ToolMessage } from '@langchain/core/messages';
import type { StructuredTool, ToolRunnableConfig } from '@langchain/core/tools';
import { isGraphInterrupt } from '@langchain/langgraph';
import { Gate, type Attempt, type Guard, type Session } from '@securetoolkit/guard';
import { scopedCallId } from './call-id.js';
import { guardable, takesText } from './description.js';
import { settle } from './interruption.js';
import { fromStored, toStored, unwrap, type Output, type StoredOutput } from './results.js';

export interface GuardToolsOptions {
  readonly guard: Guard;
  /**
   * Opened for the user whom the host authenticated: the graph's answers count as theirs. For an agent that
   * conversations share, a function that finds the session from what the host passed to `invoke`.
   */
  readonly session: Session | ((config: ToolRunnableConfig) => Session | Promise<Session>);
}

type RunManager = CallbackManagerForToolRun | undefined;
type Run = (input: unknown, runManager: RunManager, config?: ToolRunnableConfig) => Promise<unknown>;

/**
 * Guards tools for `createAgent` or a `ToolNode`. A tool that the policy does not list is left out. Throws an
 * `InputError` for a tool that cannot be guarded.
 */
export function guardTools<Given extends object>(tools: readonly Given[], options: GuardToolsOptions): Given[] {
  const offered = Gate.offered(options.guard);
  return tools
    .map(guardable)
    .filter(({ name }) => offered.has(name))
    .map((tool) => {
      // LangChain parses the arguments and then gives them to `_call`, so that is the place to check them.
      const twin = Object.create(Object.getPrototypeOf(tool) as object) as Given;
      const _call = guardedCall(tool, options);
      return Object.assign(twin, tool, { _call }, 'func' in tool ? { func: _call } : {});
    });
}

function guardedCall(tool: StructuredTool, { guard, session }: GuardToolsOptions): Run {
  const { name } = tool;
  const paired = tool.responseFormat === 'content_and_artifact';
  const text = takesText(tool);

  return async (input, runManager, config = {}) => {
    const gate = new Gate(
      { guard, session: typeof session === 'function' ? await session(config) : session },
      'langchain',
    );
    const id = config.toolCall?.id;
    const proposal = { id: scopedCallId(config), tool: name, args: text ? { input } : input };

    let output: Output = { content: undefined };
    const execute = async (args: unknown): Promise<StoredOutput> => {
      const result = await finish(tool, text ? (args as { input: unknown }).input : args, runManager, config);
      output = paired ? pairOf(name, result) : { content: result };
      return toStored(output);
    };
    let attempt: Attempt<StoredOutput>;
    do {
      const refusal = await settle(gate, proposal, config);
      const options = { signal: config.signal, unwrap: () => unwrap(output) };
      attempt = refusal === undefined ? await gate.run(proposal, execute, options) : { refusal };
    } while ('refusal' in attempt && attempt.askAgain);

    if ('refusal' in attempt) {
      if (id === undefined) throw new Error(attempt.refusal);
      // Thrown, it would end the run of an agent that has tool middleware.
      output = { content: new ToolMessage({ status: 'error', content: attempt.refusal, name, tool_call_id: id }) };
    } else if (attempt.repeated) {
      output = await fromStored(attempt.result);
    }
    return paired ? [output.content, output.artifact] : output.content;
  };
}

/** Runs the tool to its end, passing on the events of one that streams. */
async function finish(
  tool: StructuredTool,
  input: unknown,
  runManager: RunManager,
  config: ToolRunnableConfig,
): Promise<unknown> {
  try {
    const result = await (tool as unknown as { _call: Run })._call(input, runManager, config);
    if (typeof (result as Partial<AsyncGenerator> | null | undefined)?.next !== 'function') return result;
    for (;;) {
      const step = await (result as AsyncGenerator<unknown, unknown>).next();
      if (step.done === true) return step.value;
      await runManager?.handleToolEvent(step.value);
    }
  } catch (error) {
    if (!isGraphInterrupt(error)) throw error;
    throw new Error(
      `The tool "${tool.name}" called interrupt(), but a guarded call runs only once. Ask with a confirm rule instead.`,
      { cause: error },
    );
  }
}

function pairOf(name: string, result: unknown): Output {
  if (!Array.isArray(result) || result.length !== 2)
    throw new Error(`The tool "${name}" must return [content, artifact].`);
  return { content: result[0] as unknown, artifact: result[1] as unknown };
}
