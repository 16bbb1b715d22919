import type { RunToolApprovalItem, Tool } from '@openai/agents-core';
import { Gate, type Binding, type Question } from '@securetoolkit/guard';
import { guardable, nameOf } from './description.js';
import { guardTool, interruptionLabel } from './guarded-tool.js';

const channel = 'openai-agents';

/**
 * Guards tools for one session. A tool that the policy does not list is left out. Throws an `InputError` for a tool
 * that cannot be guarded.
 */
export function guardTools<Given extends Tool<never>>(tools: readonly Given[], binding: Binding): Given[] {
  const gate = new Gate(binding, channel);
  const offered = Gate.offered(binding.guard);
  return tools
    .map((tool) => guardable(tool as Tool))
    .filter((tool) => offered.has(nameOf(tool)))
    .map((tool) => guardTool(gate, tool) as Tool<never> as Given);
}

/** What to show for one of a run's `interruptions`. Undefined when it is not the guard that asks. */
export async function questionFor(item: RunToolApprovalItem, binding: Binding): Promise<Question | undefined> {
  if (item.rawItem.type !== 'function_call') return undefined;
  const { callId, name, arguments: text } = item.rawItem;
  const gate = new Gate(binding, channel);
  const place = await gate.labelled(interruptionLabel(callId, name, parsed(text)));
  const approval = place === undefined ? undefined : await gate.askedAt(place);
  return approval && Gate.question(approval);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
