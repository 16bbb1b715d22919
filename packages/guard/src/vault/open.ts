import { latestTime, trimToCapacity } from '../audit/upkeep.js';
import type { LedgerOptions } from '../contract.js';
import { InputError } from '../errors.js';
import type { Store } from '../store/store.js';
import { Clock, minute } from './clock.js';
import { again, untilSettled } from './contention.js';
import { never, Vault, warnOf } from './vault.js';

/** The layout of keys and values, whichever store holds them. */
const entryFormat = 1;
const commitsBetweenSweeps = 4096;

export interface OpenVault {
  readonly vault: Vault;
  readonly close: () => Promise<void>;
}

/** Checks the key and the format, then keeps the store swept for as long as it is in use. */
export async function openVault({ store, now = () => Date.now() }: LedgerOptions): Promise<OpenVault> {
  if (!(store as Store | undefined)?.key)
    throw new InputError('"store" must be an open store, such as await sqliteStore().');

  const logged = new Clock(() => 0);
  let commits = 0;
  let sweeping: Promise<void> | undefined;
  const sweep = (): void => {
    commits = 0;
    sweeping ??= removeExpired(vault, logged)
      .catch((error: unknown) => warnOf('Expired data was not purged', error))
      .finally(() => (sweeping = undefined));
  };
  // A busy loop of calls never yields to a timer, so commits are counted as well.
  const vault = new Vault(store, now, () => {
    if (++commits >= commitsBetweenSweeps) sweep();
  });

  await checkKey(vault);
  await catchUpClock(vault);
  if (vault.clock.lead() > 10 * minute) {
    warnOf("This machine's clock is behind the audit log's latest record", 'time runs on from that record');
  }
  const timer = setInterval(sweep, minute).unref();
  sweep();
  return {
    vault,
    close: async () => {
      clearInterval(timer);
      await sweeping;
      vault.backlog.flush();
      await store.close();
    },
  };
}

/** A restart, or a replica whose clock is behind, must not bring back what has expired. */
export async function catchUpClock(vault: Vault): Promise<number> {
  return vault.clock.reach(await latestTime(vault));
}

/** `logged` runs on from the log's latest record, so a process with a fast clock purges nothing just by opening the store. */
async function removeExpired(vault: Vault, logged: Clock): Promise<void> {
  for (const { time } of await vault.store.auditHeads()) logged.reach(time);
  await vault.store.purge(Math.min(vault.clock.now(), logged.now()));
  await trimToCapacity(vault);
}

function checkKey(vault: Vault): Promise<void> {
  return untilSettled(async () => {
    const entry = await vault.store.get('format');
    if (!entry) {
      const put = [vault.entry('format', entryFormat, never)];
      return (await vault.commit({ expect: [{ key: 'format', version: undefined }], put })) ? again : undefined;
    }
    let format: string;
    try {
      format = vault.open(entry).toString();
    } catch {
      throw new InputError('The host key is not the one that this store was created with.');
    }
    if (Number(format) > entryFormat)
      throw new InputError('A newer release of SecureToolKit wrote this store. Upgrade to open it.');
    return undefined;
  });
}
