import { Gate } from '@securetoolkit/guard';
import {
  asSchema,
  type GenericToolApprovalFunction,
  type ToolApprovalConfiguration,
  type ToolApprovalStatus,
  type ToolSet,
} from 'ai';
import { identify, notePause } from './call-ids.js';

type Hook = GenericToolApprovalFunction<ToolSet, Record<string, unknown>, unknown>;
type Status = Exclude<ToolApprovalStatus, string | undefined>;
export type OwnApproval = ToolApprovalConfiguration<ToolSet, unknown> | undefined;

/** The SDK's `toolApproval`. The stricter of the guard and the application's own settings wins. */
export function approvalHook(gate: Gate, own: OwnApproval): Hook {
  return async (event) => {
    const { toolCallId, toolName: tool } = event.toolCall;
    const status = await ownStatus(own, event);
    if (status.type === 'denied') return status;

    const { id, approved } = await identify(gate, toolCallId, event.messages);
    const proposal = { id, tool, args: event.toolCall.input as unknown };
    if (approved) {
      const refusal = await gate.approve(id, proposal);
      return refusal === undefined ? 'approved' : { type: 'denied', reason: refusal };
    }

    const review = await gate.review(proposal);
    if (review.status === 'denied' || review.status === 'failed') return { type: 'denied', reason: review.message };
    const question = review.status === 'pending' ? review.approval : undefined;
    if (!question && status.type !== 'user-approval') return status;
    await Promise.all([gate.pause(id, proposal, question), notePause(gate, toolCallId, id)]);
    return question ? { type: 'user-approval', reason: Gate.question(question).text } : status;
  };
}

/** What the SDK would have decided without us: it reads nothing else once `toolApproval` is a function. */
async function ownStatus(own: OwnApproval, event: Parameters<Hook>[0]): Promise<Status> {
  if (typeof own === 'function') return normalized(await own(event));
  const { toolCall, tools, toolsContext, messages, runtimeContext } = event;
  const { toolCallId, toolName } = toolCall;
  const input: unknown = toolCall.input;
  const tool = ownProperty(tools, toolName);
  const context = (): Promise<unknown> => toolContext(tool, ownProperty(toolsContext, toolName));

  const setting = ownProperty(own, toolName);
  if (typeof setting === 'function') {
    return normalized(
      await setting(input, { toolCallId, messages, toolContext: (await context()) as never, runtimeContext }),
    );
  }
  if (setting != null) return normalized(setting);

  // eslint-disable-next-line @typescript-eslint/no-deprecated -- the SDK still honours it, so we must.
  const needed = tool?.needsApproval;
  const asks =
    typeof needed === 'function' ? await needed(input, { toolCallId, messages, context: await context() }) : needed;
  return { type: asks ? 'user-approval' : 'not-applicable' };
}

async function toolContext(tool: ToolSet[string] | undefined, given: unknown): Promise<unknown> {
  const parsed = tool?.contextSchema && (await asSchema(tool.contextSchema).validate?.(given));
  if (parsed?.success === false) throw parsed.error;
  return parsed ? parsed.value : given;
}

function normalized(status: ToolApprovalStatus = 'not-applicable'): Status {
  return typeof status === 'string' ? { type: status } : status;
}

function ownProperty<Value>(record: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
