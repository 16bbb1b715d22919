import {
  ApprovalError,
  InputError,
  memoryStore,
  openLedger,
  visible,
  type Ledger,
  type Person,
} from '@securetoolkit/guard';
import { localPerson, openStore, stateAbsence } from '../../opening.js';
import type { StoreOptions } from '../../options.js';
import { warn } from '../../terminal.js';

export interface ApprovalsOptions extends StoreOptions {
  readonly json?: boolean;
  readonly web?: boolean;
  readonly port?: number;
}

/** What every action works with. */
export interface Desk {
  readonly ledger: Ledger;
  readonly person: Person;
  readonly options: ApprovalsOptions;
}

/** Only a page makes a state folder, since it may be up before the gateway's first run. */
export async function atDesk(
  options: ApprovalsOptions,
  { serves }: { serves: boolean },
  work: (desk: Desk) => Promise<void>,
): Promise<void> {
  const absence = serves ? undefined : stateAbsence(options);
  if (absence !== undefined) warn(visible(absence));
  const ledger = await openLedger({ store: absence === undefined ? await openStore(options) : memoryStore() });
  try {
    await work({ ledger, person: localPerson(), options });
  } catch (error) {
    throw error instanceof ApprovalError ? new InputError(error.message) : error;
  } finally {
    await ledger.close();
  }
}
