import { AIMessage } from '@langchain/core/messages';
import type { ToolRunnableConfig } from '@langchain/core/tools';
import { Gate } from '@securetoolkit/guard';

/**
 * A provider may use an id again in every response, so a call is known by the message that made it, which stays the
 * same however the history around it is edited. Without a stored message it is known by its task. Outside a graph
 * nothing resumes, and every call is new.
 */
export function scopedCallId(config: ToolRunnableConfig & { state?: { messages?: unknown } }): string | undefined {
  const id = config.toolCall?.id;
  const graph = (config.configurable ?? {}) as Readonly<Record<string, unknown>>;
  if (id === undefined || graph.__pregel_scratchpad === undefined) return undefined;

  const stored = graph.__pregel_checkpointer && (config.state?.messages ?? config.state);
  const message = Array.isArray(stored) ? stored.findLast((each) => AIMessage.isInstance(each)) : undefined;
  const made = message?.tool_calls?.some((call) => call.id === id) ? message.id : undefined;
  return Gate.callId(JSON.stringify([graph.thread_id, made ?? graph.checkpoint_ns]), id);
}
