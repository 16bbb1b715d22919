import { EventEmitter, on } from 'node:events';
import { types } from 'node:util';
import type { Gate } from '@securetoolkit/guard';
import type { ToolExecutionOptions } from 'ai';
import { identify } from './call-ids.js';

type Options = ToolExecutionOptions<unknown>;
export type Execute = (input: unknown, options: Options) => unknown;

/** Enforces whatever the approval hook said, or if it never ran. A refusal is thrown, which the SDK tells the model. */
export function guardExecute(gate: Gate, name: string, tool: object, execute: Execute): Execute {
  async function run(input: unknown, options: Options, onChunk?: (chunk: unknown) => void): Promise<unknown> {
    const { toolCallId, messages, abortSignal: signal } = options;
    const { id, approved } = await identify(gate, toolCallId, messages);
    const proposal = { id, tool: name, args: input };
    const refusal = approved ? await gate.approve(id, proposal) : undefined;
    if (refusal !== undefined) throw new Error(refusal);

    const finish = (args: unknown): Promise<unknown> => finalOutput(execute.call(tool, args, options), onChunk);
    const attempt = await gate.run(proposal, finish, { signal });
    if ('refusal' in attempt) throw new Error(attempt.refusal);
    if (attempt.repeated) onChunk?.(attempt.result);
    return attempt.result;
  }

  // The SDK must be told at once whether a result streams, before the tool may start.
  if (!types.isAsyncFunction(execute) || !types.isGeneratorFunction(execute))
    return (input, options) => run(input, options);
  return async function* (input, options) {
    const stream = new EventEmitter();
    const chunks = on(stream, 'chunk', { close: ['end'] });
    const ended = run(input, options, (chunk) => stream.emit('chunk', chunk));
    const end = (): boolean => stream.emit('end');
    ended.then(end, end);
    for await (const [chunk] of chunks) yield chunk;
    await ended;
  };
}

async function finalOutput(result: unknown, onChunk?: (chunk: unknown) => void): Promise<unknown> {
  if (typeof result !== 'object' || result === null || !(Symbol.asyncIterator in result)) return result;
  let last: unknown;
  for await (last of result as AsyncIterable<unknown>) onChunk?.(last);
  return last;
}
