import type { JsonObject } from '@securetoolkit/requests';
import { Author } from '../audit/chain.js';
import type { ChallengeClaims } from '../domain/challenge.js';
import { day, type Clock } from '../vault/clock.js';
import type { Found, Transaction, Vault } from '../vault/vault.js';
import type { Answer, Approval, ApprovalState } from './approval.js';
import type { Circumstances } from './commitment.js';

/** The host's own record of a question and its answer. Only its encryption makes it evidence. */
export interface StoredApproval extends Omit<Approval, 'args'> {
  /** Canonical text. */
  readonly args: string;
  readonly conversation: string;
  readonly digest: string;
  readonly repeatId: string | undefined;
  readonly claims: ChallengeClaims;
  readonly circumstances: Circumstances;
  /** How far the guard's time was ahead of the wall clock when `expiresAt` was set. */
  readonly lead: number;
  readonly answeredAt?: number;
  /** Present if the person chose to trust its targets: the epoch of the evidence that they were added to. */
  readonly trustedIn?: { readonly epoch?: string } | undefined;
  /** Why it is void. */
  readonly why?: string;
}

export type EndState = Exclude<ApprovalState, 'pending' | 'approved'>;

/** Open questions have a place of their own, so that listing them reads nothing else. */
export function questionsPrefix(owner: string): string {
  return `question/${owner}/`;
}

/** Looks only among this owner's, so nobody can name another person's approval. */
export async function readApproval(
  vault: Vault,
  owner: string,
  id: unknown,
): Promise<Found<StoredApproval> | undefined> {
  if (typeof id !== 'string' || !/^[0-9a-f]{32}$/.test(id)) return undefined;
  // In this order, since an answer moves it from the first to the second.
  for (const prefix of [questionsPrefix(owner), `approval/${owner}/`]) {
    const found = await vault.read<StoredApproval>(prefix + id);
    if (found.value) return found;
  }
  return undefined;
}

/** While the guard's time is ahead of the wall clock it stands still between runs, so either clock can end an approval. */
export function stateAt({ state, expiresAt, lead }: StoredApproval, clock: Clock): ApprovalState {
  const isLive = state === 'pending' || state === 'approved';
  return isLive && clock.now() + Math.max(0, lead - clock.lead()) >= expiresAt ? 'expired' : state;
}

/** In no order. */
export async function* openQuestions(vault: Vault, owner: string): AsyncGenerator<StoredApproval> {
  for await (const { value } of vault.list<StoredApproval>(questionsPrefix(owner))) {
    if (stateAt(value, vault.clock) === 'pending') yield value;
  }
}

/** An approval stays a day past its expiry, so that a late answer hears what became of it. */
export function keptUntil({ expiresAt }: StoredApproval): number {
  return expiresAt + day;
}

/** The transaction that takes an approval out of the state in which it was read, with its audit record. */
export function transition(
  vault: Vault,
  from: Found<StoredApproval>,
  to: StoredApproval & { readonly state: Exclude<ApprovalState, 'pending' | 'spent'> },
  { channel, passkey }: Pick<Answer, 'channel' | 'passkey'> = {},
): Required<Transaction> {
  const author = new Author(to, to.session);
  const key = `approval/${author.owner}/${to.id}`;
  const facts = {
    event: 'answer',
    outcome: to.state,
    tool: to.tool,
    digest: to.digest,
    approval: to.id,
    channel,
    passkey,
  } as const;
  return {
    expect: [from],
    put: [vault.entry(key, to, keptUntil(to))],
    remove: from.key === key ? [] : [from.key],
    events: [author.event(vault.clock.now(), facts)],
    durable: true,
  };
}

export function approvalOf(stored: StoredApproval, clock: Clock): Approval {
  const { id, user, tenant, session, tool, effect, origins, reasons, askedAt, expiresAt, requiresPasskey, commitment } =
    stored;
  const args = JSON.parse(stored.args) as JsonObject;
  return {
    id,
    state: stateAt(stored, clock),
    user,
    tenant,
    session,
    tool,
    effect,
    args,
    origins,
    reasons,
    askedAt,
    expiresAt,
    requiresPasskey,
    commitment,
  };
}
