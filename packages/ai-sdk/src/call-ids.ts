import { randomUUID } from 'node:crypto';
import { Gate } from '@securetoolkit/guard';
import type { ModelMessage } from 'ai';
import { claimedApproval, type ClaimedAnswer } from './history.js';

/** The SDK gives each step its own list of messages. */
const steps = new WeakMap<readonly ModelMessage[], string>();

/**
 * A provider may use an id again in every response. So a call that the model has just made is new, and one that comes
 * back with an approval is the one that we paused for. Where it stands in a client's history plays no part.
 */
export async function identify(
  gate: Gate,
  toolCallId: string,
  messages: readonly ModelMessage[],
): Promise<{ id: string; approved: boolean }> {
  const approval = claimedApproval(messages, toolCallId);
  const step = steps.getOrInsertComputed(messages, () => randomUUID());
  const id = approval && (await answeredCall(gate, approval));
  return { id: id ?? Gate.callId(step, toolCallId), approved: approval !== undefined };
}

export function notePause(gate: Gate, toolCallId: string, id: string): Promise<void> {
  return gate.label(['call', toolCallId], id);
}

/** An answer stays with the pause that it first met, so that sending it again cannot answer a later one. */
export async function answeredCall(gate: Gate, { toolCallId, approvalId }: ClaimedAnswer): Promise<string | undefined> {
  const answer = ['answer', toolCallId, approvalId];
  const known = await gate.labelled(answer);
  const id = known ?? (await gate.labelled(['call', toolCallId]));
  if (known === undefined && id !== undefined) await gate.label(answer, id);
  return id;
}
