import { ask } from '../approvals/ask.js';
import { readApproval } from '../approvals/stored.js';
import { pursue } from '../approvals/pursue.js';
import { approvalIn, readThread, rejectionHolds, takeOver } from '../approvals/thread.js';
import { authorize } from '../domain/issuance.js';
import type { SessionState } from '../session/state.js';
import type { Expectation } from '../store/store.js';
import { again, type Attempt } from '../vault/contention.js';
import type { Denied, Pending } from './call.js';
import type { Clearance } from './consume.js';
import { decide, denialOf, type Decided } from './decide.js';
import { denial } from './denials.js';
import { charge } from './limits.js';
import type { Proposal } from './propose.js';
import { refuse } from './refuse.js';

/** Decides a call in the light of all that the store holds on it: marks, an earlier question, a rejection. */
export async function clear(session: SessionState, proposal: Proposal): Attempt<Clearance | Denied | Pending> {
  const { vault, identity } = session;
  const about = { tool: proposal.tool.name, digest: proposal.digest };
  const [thread] = await Promise.all([readThread(vault, identity.conversation, proposal.digest), session.refresh()]);

  const approvalId = approvalIn(thread.value, proposal.repeatId);
  const approval = approvalId === undefined ? undefined : await readApproval(vault, identity.author.owner, approvalId);
  const earlier = approval && (await pursue(session, proposal, approval));
  if (earlier === again || (earlier && earlier.status !== 'ended')) return earlier;
  // The end of a call with an id is final. Otherwise, and where nobody said no, this is a new call.
  if (earlier && proposal.repeatId !== undefined && earlier.state !== 'expired' && earlier.state !== 'voided') {
    return refuse(session, denial(earlier.state), { ...about, approval: approvalId });
  }
  if (await rejectionHolds(vault, identity, thread.value)) return refuse(session, denial('rejected'), about);

  if (approvalId === undefined && (await takeOver(session, thread, proposal.repeatId))) return again;

  const decided = decide(session, proposal);
  if (decided.outcome === 'allow') return clearAllowed(decided, thread);
  // Nobody is asked about a call that a limit would stop.
  const charges = decided.outcome === 'deny' ? denialOf(decided) : await charge(session, decided);
  if (charges.status === 'denied') return refuse(session, charges, about);
  await session.marks.ensureStored();
  return ask(session, decided, thread);
}

/** `thread` is the expectation that no question about this call has come up meanwhile. */
export function clearAllowed(decided: Decided, thread: Expectation): Clearance {
  const { repeatId, request } = decided.proposal;
  const consumable = authorize(decided.domain, decided.decision, repeatId ?? request.assessment.id);
  return { status: 'cleared', decided, consumable, expect: thread, approval: undefined };
}
