import type { FunctionTool, RunContext } from '@openai/agents-core';
import { prepareFunctionToolInput, setFunctionToolPreparedInput } from '@openai/agents-core/utils/internal';
import type { Gate, Proposal, Reading } from '@securetoolkit/guard';
import { nameOf } from './description.js';

/** All that is left of a tool's error, once the SDK has caught it. */
const failure = 'An error occurred while running the tool. Please try again.';

function read(data: unknown): Reading {
  return { failed: data === failure, data };
}

export function guardTool(gate: Gate, tool: FunctionTool): FunctionTool {
  const name = nameOf(tool);
  const relayedRejections = new Set<string>();
  /** `needsApproval` cannot refuse, so it leaves that to `invoke`. Deciding again there would audit the call twice. */
  const refusals = new Map<string, string>();

  /** The call ids that the run's state says were answered so, or `true` for "always". A client may have written it. */
  function claimed(context: RunContext, answer: 'approved' | 'rejected'): boolean | string[] {
    return context.toJSON().approvals[name]?.[answer] ?? false;
  }

  /** The SDK calls this only for a call that has no answer yet, with arguments that the tool has not parsed. */
  const needsApproval: FunctionTool['needsApproval'] = async (context, raw, id = '') => {
    refusals.delete(id);
    const parsed = prepareFunctionToolInput(tool, JSON.stringify(raw))?.result;
    if (!parsed?.success) return false;

    const proposal = { id, tool: name, args: parsed.value as unknown };
    const review = await gate.review(proposal);
    if (review.status === 'denied' || review.status === 'failed') {
      refusals.set(id, review.message);
      return false;
    }
    const approval = review.status === 'pending' ? review.approval : undefined;
    if (!approval && !(await tool.needsApproval(context, parsed.value as string, id))) return false;
    await gate.pause(id, proposal, approval);
    return true;
  };

  async function refusalOf(context: RunContext, id: string, proposal: Proposal): Promise<string | undefined> {
    const refusal = refusals.get(id);
    if (refusals.delete(id)) return refusal;
    const approved = claimed(context, 'approved');
    // "Always" answers the questions that were open, but no later one.
    const answered =
      typeof approved === 'boolean' ? approved && (await gate.pausedFor(id, proposal)) : approved.includes(id);
    return answered ? gate.approve(id, proposal) : undefined;
  }

  const invoke: FunctionTool['invoke'] = async (context, input, details = {}) => {
    const prepared = prepareFunctionToolInput(tool, input);
    if (prepared === undefined) throw new Error(`The SDK no longer gives the parsed arguments of "${name}".`);
    if (!prepared.result.success) {
      // The tool responds to this failure in its own way, and does not parse again.
      setFunctionToolPreparedInput(details, prepared);
      return tool.invoke(context, input, details);
    }

    const execute = (value: unknown): Promise<unknown> => {
      // The tool takes these arguments instead of parsing the text again, which could give others.
      setFunctionToolPreparedInput(details, { ...prepared, result: { success: true, value } });
      return tool.invoke(context, input, details);
    };
    const id = details.toolCall?.callId;
    const proposal = { id, tool: name, args: prepared.result.value as unknown };
    const refusal = id === undefined ? undefined : await refusalOf(context, id, proposal);
    const attempt =
      refusal === undefined ? await gate.run(proposal, execute, { signal: details.signal, read }) : { refusal };
    if ('result' in attempt) return attempt.result;
    // Only a tool with an output schema has this, to put a failure in that shape.
    return tool.errorFunction ? tool.errorFunction(context, new Error(attempt.refusal), details) : attempt.refusal;
  };

  /** The SDK tells no hook of a rejection, but asks this before every turn. */
  const isEnabled: FunctionTool['isEnabled'] = async (context, agent) => {
    const rejected = claimed(context, 'rejected');
    if (rejected === true) await gate.rejectAll(name);
    for (const id of typeof rejected === 'boolean' ? [] : rejected) {
      if (!relayedRejections.has(id)) await gate.answer(id, { decision: 'reject' });
      relayedRejections.add(id);
    }
    return tool.isEnabled(context, agent);
  };

  return { ...tool, invoke, needsApproval, isEnabled };
}
