import type { Person } from '../approvals/approval.js';
import type { Outcome, Reason } from '../calls/call.js';
import type { Guard } from '../contract.js';
import { InputError, messageOf } from '../errors.js';
import type { TracedValue } from '../flow/origin.js';
import { guardOf } from '../guard.js';
import { compilePolicy } from '../policy/compile.js';
import type { Policy, Tool } from '../policy/policy.js';
import type { Session } from '../session/session.js';
import { memoryStore } from '../store/memory.js';
import type { StepOutcome, Trace, TraceStep } from './trace.js';

export interface ReplayOptions extends Person {
  readonly policy: Policy;
  readonly tools: readonly Tool[];
  /** The state folder that the gateway would use, which no call may name. */
  readonly stateFolder?: string | undefined;
}

export interface ReplayedStep {
  readonly tool: string;
  readonly outcome: StepOutcome;
  readonly reasons: readonly Reason[];
  readonly origins: readonly TracedValue[];
  readonly expect: StepOutcome | undefined;
}

export interface ReplayedTrace {
  readonly id: Trace['id'];
  readonly steps: readonly ReplayedStep[];
}

/**
 * Runs a trace through a real guard, as a fresh session with complete coverage, and executes nothing. Every question
 * is answered yes, and nothing is thereby trusted. Traces share nothing, not even what they count towards a limit.
 */
export type Replay = (trace: Trace) => Promise<ReplayedTrace>;

/** Throws a `PolicyError` if the policy does not fit the tools. */
export function createReplay({ policy: given, tools, user, tenant, stateFolder }: ReplayOptions): Replay {
  // Checked as it was given. How a person proves an answer then plays no part, since nobody is asked.
  compilePolicy(given, tools, {});
  const policy = { ...given, approvals: {} };
  const compiled = compilePolicy(policy, tools, {});
  const start = Date.now();

  return async ({ id, prompt, steps }) => {
    const store = memoryStore({ paths: stateFolder === undefined ? [] : [stateFolder] });
    const guard = await guardOf(() => compiled, { policy, tools, store, now: () => start });
    try {
      const session = await guard.session({ id: 'replay', user, tenant, coverage: 'complete' });
      await session.userSaid(prompt);
      const replayed: ReplayedStep[] = [];
      for (const step of steps) replayed.push(await replayStep(guard, session, step));
      return { id, steps: replayed };
    } finally {
      await guard.close();
    }
  };
}

async function replayStep(
  guard: Guard,
  session: Session,
  { tool, args: given, result, data, expect }: TraceStep,
): Promise<ReplayedStep> {
  // Recorders write these for a call with no arguments.
  const args = given === null || given === '' ? undefined : given;
  const recorded = (): unknown => data ?? result;
  const { reasons, origins } = await session.explain({ tool, args });
  const step = { tool, reasons, origins, expect: expect ?? undefined };

  const first = await session.call({ tool, args }, recorded);
  if (first.status !== 'pending') return { ...step, ...ending(first, 'allow') };
  await guard.answer(first.approval.id, { user: session.user, tenant: session.tenant, decision: 'approve' });
  return { ...step, ...ending(await session.resume(first.approval.id, recorded), 'confirm') };
}

function ending(outcome: Outcome<unknown>, ifRun: StepOutcome): Pick<ReplayedStep, 'outcome'> & Partial<ReplayedStep> {
  if (outcome.status === 'executed') return { outcome: ifRun };
  if (outcome.status === 'denied') return { outcome: 'deny', reasons: outcome.reasons };
  throw new InputError(
    `A step could not be replayed: ${outcome.status === 'failed' ? messageOf(outcome.error) : outcome.status}`,
  );
}
