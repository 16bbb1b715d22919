import type { FunctionTool, RunContext } from '@openai/agents-core';
import { prepareFunctionToolInput, setFunctionToolPreparedInput } from '@openai/agents-core/utils/internal';
import { Gate, type Proposal, type Reading } from '@securetoolkit/guard';
import { nameOf } from './description.js';
import { claimed, limitAlways, runOf } from './run-state.js';

/** All that is left of a tool's error, once the SDK has caught it. */
const failure = 'An error occurred while running the tool. Please try again.';

function unwrap(data: unknown): Reading {
  return { failed: data === failure, data };
}

/** An interruption does not say which run it is of, so its question is found by what the model wrote. */
export function interruptionLabel(callId: string, toolName: string, args: unknown): string[] {
  return ['interruption', callId, toolName, JSON.stringify(args)];
}

export function guardTool(gate: Gate, tool: FunctionTool): FunctionTool {
  const name = nameOf(tool);
  const relayedRejections = new Set<string>();
  /** What `needsApproval` let through, with its refusal if any: it cannot refuse, and deciding twice would audit twice. */
  const passed = new WeakMap<RunContext, Map<string | undefined, string | undefined>>();

  /** The SDK calls this only for a call that has no answer yet, with arguments that the tool has not parsed. */
  const needsApproval: FunctionTool['needsApproval'] = async (context, raw, callId = '') => {
    const run = runOf(context);
    const id = Gate.callId(run, callId);
    const pass = (refusal?: string): false => {
      passed.getOrInsertComputed(context, () => new Map()).set(id, refusal);
      return false;
    };
    const parsed = prepareFunctionToolInput(tool, JSON.stringify(raw))?.result;
    if (!parsed?.success) return false;

    const proposal = { id, tool: name, args: parsed.value as unknown };
    const review = await gate.review(proposal);
    if (review.status === 'denied' || review.status === 'failed') return pass(review.message);
    const approval = review.status === 'pending' ? review.approval : undefined;
    const askedInRun = ['tool', run, name];
    if (!approval) {
      // "Always" lifts the tool's own setting, if there was a pause to answer so.
      if (claimed(context, name, 'approved') === true && (await gate.labelled(askedInRun))) return pass();
      if (!(await tool.needsApproval(context, parsed.value as string, callId))) return pass();
    }
    const labels = [askedInRun, interruptionLabel(callId, tool.name, raw)];
    await Promise.all([gate.pause(id, proposal, approval), ...labels.map((label) => gate.label(label, id))]);
    return true;
  };

  async function refusalOf(context: RunContext, callId: string, proposal: Proposal): Promise<string | undefined> {
    const refusal = passed.get(context)?.get(proposal.id);
    if (passed.get(context)?.delete(proposal.id)) return refusal;
    const approved = claimed(context, name, 'approved');
    return approved === true || approved.includes(callId) ? gate.approve(proposal.id ?? '', proposal) : undefined;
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
    const callId = details.toolCall?.callId ?? '';
    const id = details.toolCall && Gate.callId(runOf(context), callId);
    const proposal = { id, tool: name, args: prepared.result.value as unknown };
    const refusal = await refusalOf(context, callId, proposal);
    const attempt =
      refusal === undefined ? await gate.run(proposal, execute, { signal: details.signal, unwrap }) : { refusal };
    if ('result' in attempt) return attempt.result;
    // Only a tool with an output schema has this, to put a failure in that shape.
    return tool.errorFunction ? tool.errorFunction(context, new Error(attempt.refusal), details) : attempt.refusal;
  };

  /** The SDK tells no hook of a rejection, but asks this before every turn and when it loads a state. */
  const isEnabled: FunctionTool['isEnabled'] = async (context, agent) => {
    limitAlways(context, name);
    const rejected = claimed(context, name, 'rejected');
    if (rejected === true) await gate.rejectAll(name);
    for (const callId of rejected === true ? [] : rejected) {
      const id = Gate.callId(runOf(context), callId);
      if (!relayedRejections.has(id)) await gate.answer(id, { decision: 'reject' });
      relayedRejections.add(id);
    }
    return tool.isEnabled(context, agent);
  };

  return { ...tool, invoke, needsApproval, isEnabled };
}
