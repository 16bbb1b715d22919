import { isConsumable, type Consumable } from '@securetoolkit/confirmation';
import type { CanonicalRequest } from '@securetoolkit/requests';
import type { MarksUpdate } from '../session/marks.js';
import type { SessionState } from '../session/state.js';
import type { Entry, Expectation } from '../store/store.js';
import { day, second } from '../vault/clock.js';
import { again, type Attempt } from '../vault/contention.js';
import type { Vault } from '../vault/vault.js';
import type { Denied } from './call.js';
import type { Decided } from './decide.js';
import { denial } from './denials.js';
import { charge, limitsOf, type Charges } from './limits.js';
import type { Proposal } from './propose.js';
import { refuse } from './refuse.js';

const noOutcome = new Uint8Array();
const noCharges: Charges = { status: 'within', expect: [], put: [] };

/** A validated authorization, and what else must hold when it is consumed. */
export interface Clearance {
  readonly status: 'cleared';
  readonly decided: Decided;
  readonly consumable: Consumable;
  readonly expect: Expectation;
  /** For a confirmed call: its approval, marked as spent. */
  readonly approval: { readonly id: string; readonly spent: Entry } | undefined;
}

/** The one right to run a call. Only `consume` makes it. */
export interface Consumed {
  readonly status: 'consumed';
  readonly id: string;
  readonly proposal: Proposal;
  /** From the binding that was consumed. */
  readonly request: CanonicalRequest;
  /** Until when someone may come back for the outcome, if anyone can. */
  readonly keptUntil: number | undefined;
}

export function consumptionKey(id: string): string {
  return `consumed/${id}`;
}

export function consume(
  session: SessionState,
  clearance: Clearance,
  signal: AbortSignal | undefined,
): Attempt<Consumed | Denied> {
  if (limitsOf(clearance.decided).length === 0) return commit(session, clearance, noCharges, signal);
  return session.vault.turns.take(`limit/${session.identity.author.owner}`, async () => {
    const charges = await charge(session, clearance.decided);
    return charges.status === 'denied'
      ? refuseCleared(session, clearance, charges)
      : commit(session, clearance, charges, signal);
  });
}

/** One durable transaction consumes the binding, charges the limits, marks the session and writes the audit record. */
function commit(
  session: SessionState,
  clearance: Clearance,
  charges: Charges,
  signal: AbortSignal | undefined,
): Attempt<Consumed | Denied> {
  if (signal?.aborted) return refuseCleared(session, clearance, denial('cancelled'));
  const { decided, consumable, approval } = clearance;
  if (!isConsumable(consumable)) throw new TypeError('Only a validated authorization can be consumed.');
  const { consumptionId: id, input, decision, expiresAt } = consumable.binding.issuance;
  const { proposal, time } = decided;
  const { tool, digest, policy } = proposal;

  const key = consumptionKey(id);
  const keptUntil = approval?.spent.expiresAt ?? (proposal.repeatId === undefined ? undefined : time + day);
  const expect = [{ key, version: undefined }, decided.marks, clearance.expect, ...charges.expect];
  const put: Entry[] = [
    { key, version: id, value: noOutcome, expiresAt: keptUntil ?? expiresAt * second },
    ...charges.put,
  ];
  if (approval) put.push(approval.spent);

  // Marked before the tool starts, so that progress, streamed output and errors are covered as well as the result.
  if (session.marks.expectation !== decided.marks) return Promise.resolve(again);
  const marked = session.marks.planFor(tool, time);
  if (marked) put.push(...marked.put);

  const event = session.identity.author.event(time, {
    event: 'consumption',
    outcome: approval ? 'confirmed' : 'allowed',
    tool: tool.name,
    consumption: id,
    digest,
    approval: approval?.id,
    reasons: decision.reasons.map((rule) => policy.rules.get(rule)?.id ?? rule),
  });
  const committing = session.vault.commit({ expect, put, events: [event] });
  return onceCommitted(session, committing, marked, {
    status: 'consumed',
    id,
    proposal,
    request: input.request,
    keptUntil,
  });
}

/** Apart from `commit`, so that a call lets go of its evidence while it waits for the store. */
async function onceCommitted(
  { marks }: SessionState,
  committing: ReturnType<Vault['commit']>,
  marked: MarksUpdate | undefined,
  consumed: Consumed,
): Attempt<Consumed> {
  if ((await committing) !== undefined) return again;
  if (marked) marks.adopt(marked);
  return consumed;
}

function refuseCleared(session: SessionState, { decided, approval }: Clearance, denied: Denied): Promise<Denied> {
  return refuse(session, denied, {
    tool: decided.proposal.tool.name,
    digest: decided.proposal.digest,
    approval: approval?.id,
  });
}
