import { randomBytes } from 'node:crypto';
import { canonicalText } from '@securetoolkit/requests';
import type { Denied, Pending } from '../calls/call.js';
import type { Decided } from '../calls/decide.js';
import { denial } from '../calls/denials.js';
import { reasonsOf } from '../calls/reasons.js';
import { refuse } from '../calls/refuse.js';
import { Challenge, type ChallengeClaims } from '../domain/challenge.js';
import type { SessionState } from '../session/state.js';
import { second, secondsOf, type Clock } from '../vault/clock.js';
import { again, type Attempt } from '../vault/contention.js';
import { uniqueId } from '../vault/unique.js';
import type { Additions } from '../vault/vault.js';
import { circumstancesOf, commitmentOf } from './commitment.js';
import { approvalOf, keptUntil, questionsPrefix, type StoredApproval } from './stored.js';
import { countQuestion } from './tally.js';
import { withQuestion, type ThreadRead } from './thread.js';

/** An approved call that has not run within this time needs a new answer. */
const approvedSeconds = 60 * 60;

export function pendingOf(stored: StoredApproval, clock: Clock): Pending {
  const message =
    "This call needs the user's approval, which is pending. It has not run. Tell the user; once they approve, make exactly the same call again.";
  return { status: 'pending', approval: approvalOf(stored, clock), message };
}

/** Asks the person, unless they have too many open questions. */
export function ask(session: SessionState, decided: Decided, thread: ThreadRead): Attempt<Pending | Denied> {
  const { vault, identity } = session;
  const { tool, digest } = decided.proposal;
  return vault.turns.take(questionsPrefix(identity.author.owner), async () => {
    const counted = await countQuestion(vault, identity.author.owner);
    return counted
      ? storeQuestion(session, decided, thread, counted)
      : refuse(session, denial('too-many-questions'), { tool: tool.name, digest });
  });
}

/** Builds the challenge and stores the question, durably, before anyone sees it. */
async function storeQuestion(
  { vault, identity }: SessionState,
  { proposal, origins, sheet, time }: Decided,
  thread: ThreadRead,
  counted: Additions,
): Attempt<Pending> {
  const { policy, tool, request, digest, repeatId } = proposal;
  const claims: ChallengeClaims = {
    id: randomBytes(16).toString('hex'),
    consumptionId: repeatId ?? uniqueId(),
    issuedAt: secondsOf(time),
    expiresAt: secondsOf(time) + policy.questionSeconds,
    lifetime: approvedSeconds,
    influence: { sources: sheet.sources, private: sheet.private, partial: sheet.partial || !identity.complete },
    provenance: origins.provenance,
  };
  const challenge = new Challenge(identity, policy.snapshot, request, claims);
  const { id, prospective, expiresAt } = challenge.sealed.binding;
  const circumstances = circumstancesOf(identity, proposal);

  const stored: StoredApproval = {
    id,
    state: 'pending',
    user: identity.user,
    tenant: identity.tenant,
    session: identity.id,
    tool: prospective.input.tool.definition.name,
    effect: tool.effect,
    args: canonicalText(prospective.input.request),
    origins: origins.values,
    reasons: reasonsOf(policy, prospective.decision, origins),
    askedAt: time,
    expiresAt: expiresAt * second,
    requiresPasskey: policy.requiresPasskey,
    commitment: commitmentOf(challenge, claims, circumstances),
    conversation: identity.conversation,
    digest,
    repeatId,
    claims,
    circumstances,
    lead: vault.clock.lead(),
  };
  const reasons = stored.reasons.map((reason) => reason.id);
  const overtaken = await vault.commit({
    expect: [thread, ...counted.expect],
    put: [
      vault.entry(questionsPrefix(identity.author.owner) + id, stored, keptUntil(stored)),
      withQuestion(vault, thread, id, repeatId),
      ...counted.put,
    ],
    events: [
      identity.author.event(time, {
        event: 'question',
        outcome: 'pending',
        tool: tool.name,
        digest,
        approval: id,
        reasons,
      }),
    ],
  });
  return overtaken ? again : pendingOf(stored, vault.clock);
}
