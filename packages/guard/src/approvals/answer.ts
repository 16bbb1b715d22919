import { Author } from '../audit/chain.js';
import { sentenceOf } from '../calls/denials.js';
import { second, secondsOf } from '../vault/clock.js';
import { again, untilSettled, type Attempt } from '../vault/contention.js';
import { catchUpClock } from '../vault/open.js';
import type { Found, Vault } from '../vault/vault.js';
import {
  ApprovalError,
  type Answer,
  type Approval,
  type ApprovalErrorCode,
  type PasskeyAssertion,
  type Person,
} from './approval.js';
import { end } from './pursue.js';
import { approvalOf, readApproval, stateAt, transition, type StoredApproval } from './stored.js';
import { noteRejection } from './thread.js';
import { currentEpoch, grantTrust, revokeTrust } from './trust.js';

const refusals: Partial<Record<ApprovalErrorCode, string>> = {
  unknown: 'You have no such approval.',
  'passkey-required': 'The policy takes only a passkey that has signed this exact question.',
  'invalid-answer': 'The decision must be "approve" or "reject".',
  approved: 'You have already approved this call. Withdraw it to take that back.',
};

export function answer(vault: Vault, id: string, given: Answer): Promise<Approval> {
  const { decision, trust, passkey } = given;
  return settle(vault, id, given, async (found, now) => {
    const stored = found.value;
    if (!['approve', 'reject'].includes(decision)) return 'invalid-answer';
    const state = decision === 'approve' ? 'approved' : 'rejected';
    if (stored.state !== 'pending') return stored.state === state ? stored : stored.state;
    if (state === 'rejected') return refuseCall(vault, found, 'rejected', given);
    if (passkey ? !signs(passkey, stored.commitment) : stored.requiresPasskey) return 'passkey-required';

    const approved = {
      ...stored,
      state,
      answeredAt: now,
      lead: vault.clock.lead(),
      trustedIn: trust === true ? await currentEpoch(vault, stored) : undefined,
      expiresAt: (secondsOf(now) + stored.claims.lifetime) * second,
    } as const;
    if (await vault.commit(transition(vault, found, approved, given))) return again;
    if (approved.trustedIn) await grantTrust(vault, approved);
    return approved;
  });
}

export function withdraw(vault: Vault, id: string, person: Person): Promise<Approval> {
  return settle(vault, id, person, async (found) => {
    const { state } = found.value;
    if (state === 'pending' || state === 'approved') return refuseCall(vault, found, 'withdrawn', {});
    return state === 'withdrawn' ? found.value : state;
  });
}

/** Applies `change` to the person's approval unless it has expired. A refusal is audited, then thrown. */
function settle(
  vault: Vault,
  id: string,
  person: Person,
  change: (found: Found<StoredApproval>, now: number) => Attempt<StoredApproval | ApprovalErrorCode>,
): Promise<Approval> {
  const author = new Author(person);
  return untilSettled(async () => {
    const found = await readApproval(vault, author.owner, id);
    await catchUpClock(vault);
    const now = vault.clock.reach(found?.value.askedAt ?? 0);
    if (found && stateAt(found.value, vault.clock) !== found.value.state) {
      await end(vault, found, 'expired');
      return again;
    }
    const result = found ? await change(found, now) : 'unknown';
    if (typeof result !== 'string') return result === again ? again : approvalOf(result, vault.clock);

    const facts = {
      event: 'answer',
      outcome: 'refused',
      tool: found?.value.tool,
      approval: found?.value.id,
      reasons: [result],
    } as const;
    await vault.commit({ events: [author.event(now, facts)], durable: false });
    throw new ApprovalError(result, refusals[result] ?? sentenceOf(result as 'expired', found?.value.why));
  });
}

async function refuseCall(
  vault: Vault,
  found: Found<StoredApproval>,
  state: 'rejected' | 'withdrawn',
  { channel }: Pick<Answer, 'channel'>,
): Attempt<StoredApproval> {
  const refused = { ...found.value, state };
  const change = transition(vault, found, refused, { channel });
  const also = state === 'withdrawn' ? await revokeTrust(vault, refused) : await noteRejection(vault, refused);
  const overtaken = await vault.commit({
    ...change,
    expect: [found, ...also.expect],
    put: [...change.put, ...also.put],
  });
  return overtaken ? again : refused;
}

/** The host has verified the signature. That it was made for this very question is checked here. */
function signs({ clientDataJSON }: PasskeyAssertion, commitment: string): boolean {
  try {
    const { type, challenge } = JSON.parse(Buffer.from(clientDataJSON, 'base64url').toString()) as Record<
      string,
      unknown
    >;
    return type === 'webauthn.get' && challenge === commitment;
  } catch {
    return false;
  }
}
