import { deserialize, serialize } from 'node:v8';
import { messageOf } from '../errors.js';
import type { Entry } from '../store/store.js';
import type { Vault } from '../vault/vault.js';
import type { Executed, Failed, Unknown } from './call.js';
import { consumptionKey, type Consumed } from './consume.js';

type Kept = { readonly result: unknown } | (Pick<Failed, 'ran' | 'message'> & { readonly error: string }) | null;

export const unknownOutcome: Unknown = {
  status: 'unknown',
  message:
    'This call was started once, and its outcome is not known. Do not repeat it: check whether it took effect, or tell the user.',
};

const unkeptOutcome: Unknown = {
  status: 'unknown',
  message: 'This call has already run, but its result was not kept. Do not repeat it.',
};

/** The entry that lets a repeat find this outcome. A call without an id leaves only the fact that it has one. */
export function keep(
  vault: Vault,
  { id, proposal, keptUntil }: Consumed,
  outcome: Executed<unknown> | Failed,
): Entry[] | undefined {
  if (keptUntil === undefined) return undefined;
  const bytes = proposal.repeatId === undefined ? serialize(null) : bytesOf(outcome);
  return [vault.entryOfBytes(consumptionKey(id), bytes, keptUntil)];
}

function bytesOf(outcome: Executed<unknown> | Failed): Uint8Array {
  if (outcome.status === 'failed')
    return serialize({ ran: outcome.ran, message: outcome.message, error: messageOf(outcome.error) } satisfies Kept);
  try {
    return serialize({ result: outcome.result } satisfies Kept);
  } catch {
    // A function or a stream cannot be stored.
    return serialize(null);
  }
}

/** What came of a consumption, or `undefined` if it has not happened. */
export async function storedOutcome<Result>(
  vault: Vault,
  id: string,
): Promise<Executed<Result> | Failed | Unknown | undefined> {
  const entry = await vault.store.get(consumptionKey(id));
  if (!entry) return undefined;
  if (entry.value.length === 0) return unknownOutcome;
  const kept = deserialize(vault.open(entry)) as Kept;
  if (kept === null) return unkeptOutcome;
  if ('result' in kept) return { status: 'executed', result: kept.result as Result, repeated: true };
  return { status: 'failed', ran: kept.ran, error: new Error(kept.error), message: kept.message };
}
