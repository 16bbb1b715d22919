import { ApprovalError, InputError, openLedger, type Ledger, type Person } from '@securetoolkit/guard';
import { localPerson, openStore } from '../../opening.js';
import type { StoreOptions } from '../../options.js';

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

export async function atDesk(options: ApprovalsOptions, work: (desk: Desk) => Promise<void>): Promise<void> {
  const ledger = await openLedger({ store: await openStore(options) });
  try {
    await work({ ledger, person: localPerson(), options });
  } catch (error) {
    throw error instanceof ApprovalError ? new InputError(error.message) : error;
  } finally {
    await ledger.close();
  }
}
