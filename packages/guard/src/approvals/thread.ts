import type { Identity } from '../session/identity.js';
import type { SessionState } from '../session/state.js';
import type { Entry } from '../store/store.js';
import { day, second } from '../vault/clock.js';
import type { Absent, Additions, Found, Vault } from '../vault/vault.js';
import { readApproval, stateAt, type StoredApproval } from './stored.js';

/** Longer than any question and the day for which it is kept afterwards. */
const threadKept = 9 * day;
const maxQuestions = 256;
const maxTakenOver = 16;

/** What has been asked about one tool with one set of arguments, in one conversation. */
export interface Thread {
  /** Each call id has its own question, and so has the call with none. */
  readonly questions: readonly (readonly [repeatId: string, approvalId: string])[];
  /** `turn` identifies the last thing that the user had said by then. */
  readonly rejection?: { readonly at: number; readonly turn: string | undefined };
}

export type ThreadRead = Found<Thread> | Absent;

export function threadKey(conversation: string, digest: string): string {
  return `thread/${conversation}/${digest}`;
}

function turnKey(conversation: string): string {
  return `turn/${conversation}`;
}

export function readThread(vault: Vault, conversation: string, digest: string): Promise<ThreadRead> {
  return vault.read<Thread>(threadKey(conversation, digest));
}

export function approvalIn(thread: Thread | undefined, repeatId = ''): string | undefined {
  return thread?.questions.find(([id]) => id === repeatId)?.[1];
}

export function withQuestion(vault: Vault, { key, value }: ThreadRead, approvalId: string, repeatId = ''): Entry {
  const others = (value?.questions ?? []).filter(([id]) => id !== repeatId).slice(1 - maxQuestions);
  return vault.entry(
    key,
    { questions: [...others, [repeatId, approvalId]] } satisfies Thread,
    vault.clock.now() + threadKept,
  );
}

/**
 * A model that makes a call again gives it a new id. If the person has approved that call meanwhile and it has not run,
 * their answer passes to the new id. Says whether to look again.
 */
export async function takeOver(
  { vault, identity }: SessionState,
  thread: ThreadRead,
  repeatId: string | undefined,
): Promise<boolean> {
  for (const [, id] of thread.value?.questions.slice(-maxTakenOver) ?? []) {
    const approval = await readApproval(vault, identity.author.owner, id);
    if (!approval || stateAt(approval.value, vault.clock) !== 'approved') continue;
    await vault.commit({ expect: [thread], put: [withQuestion(vault, thread, id, repeatId)], durable: false });
    return true;
  }
  return false;
}

export async function noteRejection(vault: Vault, { conversation, digest }: StoredApproval): Promise<Additions> {
  const thread = await readThread(vault, conversation, digest);
  const rejection = { at: vault.clock.now(), turn: (await vault.read(turnKey(conversation))).version };
  const rejected: Thread = { questions: thread.value?.questions ?? [], rejection };
  return { expect: [thread], put: [vault.entry(thread.key, rejected, rejection.at + threadKept)] };
}

/** A no stands until the user speaks again, so that an agent cannot wear them down. */
export async function rejectionHolds(vault: Vault, identity: Identity, thread: Thread | undefined): Promise<boolean> {
  const rejection = thread?.rejection;
  if (!rejection || vault.clock.now() >= rejection.at + identity.rejectionSeconds * second) return false;
  const { version } = await vault.read(turnKey(identity.conversation));
  return version === undefined || version === rejection.turn;
}

export async function startTurn(vault: Vault, conversation: string): Promise<void> {
  await vault.commit({
    put: [vault.entry(turnKey(conversation), null, vault.clock.now() + threadKept)],
    durable: false,
  });
}
