import { readApproval } from '../approvals/stored.js';
import { pursue } from '../approvals/pursue.js';
import { threadKey } from '../approvals/thread.js';
import type { SessionState } from '../session/state.js';
import { again, untilSettled, type Attempt } from '../vault/contention.js';
import type { Outcome } from './call.js';
import { clear, clearAllowed } from './clear.js';
import { consume, type Consumed } from './consume.js';
import { decide } from './decide.js';
import { denial } from './denials.js';
import { propose, type Proposal } from './propose.js';
import { refuse } from './refuse.js';
import { storedOutcome, unknownOutcome } from './repeats.js';

export type Admission<Result> = Consumed | Outcome<Result>;

/**
 * Most calls are allowed and new, so the first attempt reads nothing: its transaction states what it assumed of the
 * store, and fails if that was wrong.
 */
export function admitAsNew(
  session: SessionState,
  proposal: Proposal,
  signal: AbortSignal | undefined,
): Attempt<Admission<never>> | typeof again {
  const decided = decide(session, proposal);
  // A denial, which a limit or a cancellation can give, would state no assumptions.
  if (decided.outcome !== 'allow' || proposal.tool.limits.length > 0 || signal?.aborted) return again;
  const noQuestion = { key: threadKey(session.identity.conversation, proposal.digest), version: undefined };
  return consume(session, clearAllowed(decided, noQuestion), signal);
}

export function admit<Result>(
  session: SessionState,
  proposal: Proposal,
  signal: AbortSignal | undefined,
): Promise<Admission<Result>> {
  const { repeatId } = proposal;
  return untilSettled<Admission<Result>>(async () => {
    const stored = repeatId === undefined ? undefined : await storedOutcome<Result>(session.vault, repeatId);
    // The marks may have been reset since, and the model is about to read this result again.
    if (stored) await session.marks.noteResultOf(proposal.tool);
    const cleared = stored ?? (await clear(session, proposal));
    return cleared !== again && cleared.status === 'cleared' ? consume(session, cleared, signal) : cleared;
  });
}

/** The stored call is proposed again, so its paths are resolved afresh and the current policy decides. */
export function admitApproved(
  session: SessionState,
  approvalId: string,
  signal: AbortSignal | undefined,
): Promise<Admission<never>> {
  const { vault, identity } = session;
  return untilSettled<Admission<never>>(async () => {
    const [approval] = await Promise.all([readApproval(vault, identity.author.owner, approvalId), session.refresh()]);
    if (approval?.value.conversation !== identity.conversation) return refuse(session, denial('unknown-approval'), {});

    const { tool, args, digest, repeatId, claims } = approval.value;
    const proposal = propose(session, { tool, args });
    const found = await pursue(session, proposal.status === 'denied' ? proposal : { ...proposal, repeatId }, approval);
    if (found === again || found.status !== 'ended')
      return found !== again && found.status === 'cleared' ? consume(session, found, signal) : found;
    if (found.state === 'spent' && (await storedOutcome(vault, claims.consumptionId)) === unknownOutcome)
      return unknownOutcome;
    return refuse(session, denial(found.state, found.why), { tool, digest, approval: approvalId });
  });
}
