import { randomUUID } from 'node:crypto';
import type { RunContext } from '@openai/agents-core';

type Decision = boolean | undefined;

interface Asked {
  readonly agent?: unknown;
  readonly toolName: string;
  readonly callId: string;
}

/** What the SDK has on a run's context but does not declare. */
interface Internals {
  _mergeApprovals(approvals: Record<string, { approved: string[]; rejected: string[] }>): void;
  _resolveToolInvocationApproval(agent: unknown, toolName: string, item: { callId: string }): Decision;
  _toJSONForRunState(agents: Map<unknown, string>): { approvalInvocations: { invocations: object }[] };
}

const runPrefix = 'securetoolkit-run:';

/**
 * Names a run, within which the SDK lets no call id come twice. The name travels in the run's state as an empty record
 * of approvals. Pauses are stored under it, so a client that changes it is left with nothing to answer.
 */
export function runOf(context: RunContext): string {
  const known = Object.keys(context.toJSON().approvals).find((key) => key.startsWith(runPrefix));
  const run = known ?? runPrefix + randomUUID();
  if (known === undefined) (context as unknown as Internals)._mergeApprovals({ [run]: { approved: [], rejected: [] } });
  return run;
}

/** The call ids that the run's state says were answered so, or `true` for "always". A client may have written it. */
export function claimed(context: RunContext, tool: string, answer: 'approved' | 'rejected'): true | string[] {
  const claim = context.toJSON().approvals[tool]?.[answer];
  return claim === true || Array.isArray(claim) ? claim : [];
}

const limited = new WeakMap<RunContext, Set<string>>();

/** After "always approve" the SDK would never pause for a tool again. This limits it to the calls that were answered. */
export function limitAlways(context: RunContext, tool: string): void {
  if (limited.get(context)?.add(tool)) return;
  const tools = new Set([tool]);
  limited.set(context, tools);
  const internals = context as unknown as Internals;
  const limit = (approved: Decision, { agent, toolName, callId }: Asked): Decision => {
    if (approved !== true || !tools.has(nameIn(toolName))) return approved;
    const { approvalInvocations } = internals._toJSONForRunState(new Map([[agent, 'agent']]));
    return approvalInvocations.some(({ invocations }) => Object.hasOwn(invocations, callId)) || undefined;
  };
  // The SDK asks in one way before it runs a call, and in another which interruptions are still open.
  const isApproved = context.isToolApproved.bind(context);
  const resolve = internals._resolveToolInvocationApproval.bind(context);
  context.isToolApproved = (call) => limit(isApproved(call), call);
  internals._resolveToolInvocationApproval = (agent, toolName, item) =>
    limit(resolve(agent, toolName, item), { agent, toolName, callId: item.callId });
}

/** The SDK's key for a tool is `["bare","tool"]` or `["namespaced","namespace","tool"]`. */
function nameIn(key: string): string {
  return key.replace(/^\["\w+","|"\]$/g, '').replace('","', '.');
}
