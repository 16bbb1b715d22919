import type { ModelMessage } from 'ai';

/** What a history says of one call. A client may have written any of it. */
export interface ClaimedAnswer {
  readonly toolCallId: string;
  readonly approvalId: string;
}

/** The approval of this call that the SDK is about to act on: as in the SDK, the first answer in the last message. */
export function claimedApproval(messages: readonly ModelMessage[], toolCallId: string): ClaimedAnswer | undefined {
  const last = messages.at(-1);
  if (last?.role !== 'tool') return undefined;
  const responses = last.content.filter((part) => part.type === 'tool-approval-response');
  if (responses.length === 0) return undefined;
  if (last.content.some((part) => part.type === 'tool-result' && part.toolCallId === toolCallId)) return undefined;

  const calls = new Map(requestsIn(messages).map((request) => [request.approvalId, request.toolCallId]));
  const response = responses.find(({ approvalId }) => calls.get(approvalId) === toolCallId);
  return response?.approved ? { toolCallId, approvalId: response.approvalId } : undefined;
}

/** Every rejection by the person, however far back, unless its call id has come up again since. */
export function claimedRejections(messages: readonly ModelMessage[]): ClaimedAnswer[] {
  const rejected = new Set(
    messages
      .flatMap((message) => (message.role === 'tool' ? message.content : []))
      .flatMap((part) => (part.type === 'tool-approval-response' && !part.approved ? [part.approvalId] : [])),
  );
  const asked = requestsIn(messages).filter(({ isAutomatic }) => isAutomatic !== true);
  const latest = new Map(asked.map((request) => [request.toolCallId, request]));
  return [...latest.values()].filter(({ approvalId }) => rejected.has(approvalId));
}

function requestsIn(messages: readonly ModelMessage[]): (ClaimedAnswer & { readonly isAutomatic?: boolean })[] {
  return messages
    .flatMap(({ role, content }) => (role === 'assistant' && typeof content !== 'string' ? content : []))
    .filter((part) => part.type === 'tool-approval-request');
}
