import type { Denied, Pending } from '../calls/call.js';
import type { Clearance } from '../calls/consume.js';
import { decide, denialOf } from '../calls/decide.js';
import type { Proposal } from '../calls/propose.js';
import { refuse } from '../calls/refuse.js';
import { Challenge } from '../domain/challenge.js';
import type { SessionState } from '../session/state.js';
import { secondsOf } from '../vault/clock.js';
import { again, type Attempt } from '../vault/contention.js';
import { catchUpClock } from '../vault/open.js';
import type { Found, Vault } from '../vault/vault.js';
import { pendingOf } from './ask.js';
import { changeBetween, circumstancesOf, commitmentOf } from './commitment.js';
import { keptUntil, stateAt, transition, type EndState, type StoredApproval } from './stored.js';

export interface Ended {
  readonly status: 'ended';
  readonly state: EndState;
  readonly why: string | undefined;
}

/** Takes up a stored question for the call that it is about, as that call reads now. */
export async function pursue(
  session: SessionState,
  proposal: Proposal | Denied,
  approval: Found<StoredApproval>,
): Attempt<Clearance | Pending | Denied | Ended> {
  const { vault, identity } = session;
  const stored = approval.value;
  const { state, claims, answeredAt } = stored;
  if (state !== 'pending' && state !== 'approved') return { status: 'ended', state, why: stored.why };

  await catchUpClock(vault);
  vault.clock.reach(answeredAt ?? stored.askedAt);
  if (stateAt(stored, vault.clock) === 'expired') return end(vault, approval, 'expired');
  if (proposal.status === 'denied') return end(vault, approval, 'voided', whyDenied(proposal));
  const circumstances = circumstancesOf(identity, proposal);
  const change = changeBetween(stored.circumstances, circumstances);
  if (change) return end(vault, approval, 'voided', change);

  // What the session has read since cannot have shaped these arguments, so it adds no question. It may add a denial.
  const decided = decide(session, proposal);
  if (decided.outcome === 'deny')
    return refuse(session, denialOf(decided), { tool: stored.tool, digest: stored.digest, approval: stored.id });
  if (stateAt(stored, vault.clock) === 'expired') return again;
  if (state === 'pending' || answeredAt === undefined) return pendingOf(stored, vault.clock);

  const challenge = new Challenge(identity, proposal.policy.snapshot, proposal.request, claims);
  if (commitmentOf(challenge, claims, circumstances) !== stored.commitment)
    return end(vault, approval, 'voided', 'the call is not the one that was shown');
  const consumable = challenge.authorize(secondsOf(answeredAt), secondsOf(decided.time));
  const spent = vault.entry(approval.key, { ...stored, state: 'spent' }, keptUntil(stored));
  return { status: 'cleared', decided, consumable, expect: approval, approval: { id: stored.id, spent } };
}

/** Stored, so that setting the clock or the policy back cannot revive it. */
export async function end(
  vault: Vault,
  approval: Found<StoredApproval>,
  state: 'expired' | 'voided',
  why?: string,
): Attempt<Ended> {
  const overtaken = await vault.commit(transition(vault, approval, { ...approval.value, state, why }));
  return overtaken ? again : { status: 'ended', state, why };
}

function whyDenied({ reasons }: Denied): string {
  return `the call is now refused (${reasons.map(({ id }) => id).join(', ')})`;
}
