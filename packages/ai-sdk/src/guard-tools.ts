import { Gate, type Binding } from '@securetoolkit/guard';
import type { ModelMessage, ToolApprovalConfiguration, ToolSet } from 'ai';
import { approvalHook, type OwnApproval } from './approval.js';
import { answeredCall } from './call-ids.js';
import { executeOf } from './description.js';
import { guardExecute, type Execute } from './execution.js';
import { claimedRejections } from './history.js';

export interface GuardToolsOptions<Tools extends ToolSet, Context = unknown> extends Binding {
  /** This request's messages. The SDK tells no hook of a rejection, so it is read from here. */
  readonly messages: readonly ModelMessage[];
  /** The application's own `toolApproval`, if it has one. It can deny or ask more, never less. */
  readonly toolApproval?: ToolApprovalConfiguration<Tools, Context> | undefined;
}

/** Settings to spread into `generateText`, `streamText` or a `ToolLoopAgent`. */
export interface GuardedTools<Tools extends ToolSet, Context = unknown> {
  /** A tool that the policy does not list is left out. */
  readonly tools: Tools;
  readonly toolApproval: ToolApprovalConfiguration<Tools, Context>;
}

/** Guards tools for one request. Throws an `InputError` for a tool that cannot be guarded. */
export async function guardTools<Tools extends ToolSet, Context = unknown>(
  tools: Tools,
  options: GuardToolsOptions<NoInfer<Tools>, Context>,
): Promise<GuardedTools<Tools, Context>> {
  const gate = new Gate(options, 'ai-sdk');
  const offered = Gate.offered(options.guard);
  const guarded = Object.entries(tools).flatMap(([name, tool]) => {
    const execute = guardExecute(gate, name, tool, executeOf(name, tool) as Execute);
    return offered.has(name) ? [[name, { ...tool, execute }] as const] : [];
  });
  for (const rejection of claimedRejections(options.messages)) {
    const id = await answeredCall(gate, rejection);
    if (id !== undefined) await gate.answer(id, { decision: 'reject' });
  }
  return {
    tools: Object.fromEntries(guarded) as unknown as Tools,
    toolApproval: approvalHook(gate, options.toolApproval as OwnApproval) as ToolApprovalConfiguration<Tools, Context>,
  };
}
