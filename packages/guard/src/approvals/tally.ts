import { day } from '../vault/clock.js';
import type { Additions, Vault } from '../vault/vault.js';
import { openQuestions } from './stored.js';

const maxOpenQuestions = 20_000;
/** Longer than any question stays open. */
const tallyKept = 9 * day;

/**
 * Each question adds to it, and an answer takes nothing away, so that answers never contend with a runaway agent. Only
 * when it reaches the limit are the open questions read and counted.
 */
interface Tally {
  /** No fewer than the person has open. */
  readonly count: number;
  /** A millisecond after the last count for each question that it found, so that refusals cannot keep the store busy. */
  readonly recountAt: number;
}

/** What the transaction that stores one more question must include, or `undefined` if the person has too many. */
export async function countQuestion(vault: Vault, owner: string): Promise<Additions | undefined> {
  const found = await vault.read<Tally>(`tally/${owner}`);
  const stored = found.value ?? { count: 0, recountAt: 0 };
  const isDue = stored.count >= maxOpenQuestions && vault.clock.now() >= stored.recountAt;
  const tally = isDue ? await recount(vault, owner) : stored;
  const changeTo = (count: number): Additions => ({
    expect: [found],
    put: [vault.entry(found.key, { ...tally, count } satisfies Tally, vault.clock.now() + tallyKept)],
  });
  if (tally.count < maxOpenQuestions) return changeTo(tally.count + 1);
  if (isDue) await vault.commit({ ...changeTo(tally.count), durable: false });
  return undefined;
}

async function recount(vault: Vault, owner: string): Promise<Tally> {
  const questions = openQuestions(vault, owner);
  let count = 0;
  while (!(await questions.next()).done) count++;
  return { count, recountAt: vault.clock.now() + count };
}
