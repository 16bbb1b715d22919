import type { ModelMessage } from 'ai';

/**
 * The answers that the SDK is about to act on, by call id: true for approved. As in the SDK, they stand in the last
 * message, and the first for a call wins. A client may have written any of them.
 */
export function claimedAnswers(messages: readonly ModelMessage[]): Map<string, boolean> {
  const answers = new Map<string, boolean>();
  const last = messages.at(-1);
  if (last?.role !== 'tool' || !last.content.some(({ type }) => type === 'tool-approval-response')) return answers;

  const calls = new Map<string, string>();
  for (const { role, content } of messages) {
    if (role !== 'assistant' || typeof content === 'string') continue;
    for (const part of content) if (part.type === 'tool-approval-request') calls.set(part.approvalId, part.toolCallId);
  }
  const results = new Map(
    last.content.flatMap((part) => (part.type === 'tool-result' ? [[part.toolCallId, part]] : [])),
  );
  for (const part of last.content) {
    if (part.type !== 'tool-approval-response') continue;
    const id = calls.get(part.approvalId);
    if (id === undefined || answers.has(id)) continue;
    // The SDK takes anything truthy for a yes, and a client's history may hold anything.
    const approved = Boolean(part.approved as unknown);
    const result = results.get(id)?.output.type;
    if (result === undefined || (!approved && result === 'execution-denied')) answers.set(id, approved);
  }
  return answers;
}
