import { answer, withdraw } from '../approvals/answer.js';
import type { Approval, Person } from '../approvals/approval.js';
import { approvalOf, openQuestions, readApproval } from '../approvals/stored.js';
import { followRecords, readRecords } from '../audit/read.js';
import { prune } from '../audit/upkeep.js';
import { verify } from '../audit/verify.js';
import type { Ledger, LedgerOptions } from '../contract.js';
import { ownerOf } from '../session/names.js';
import { Telemetry } from '../telemetry.js';
import { openVault, type OpenVault } from '../vault/open.js';
import type { Vault } from '../vault/vault.js';
import { documentsIn } from './documents.js';
import { listMarks, resetMarks } from './sessions.js';

/** Opens a guard's records without its policy or tools. Throws if the store's key is the wrong one. */
export async function openLedger(options: LedgerOptions): Promise<Ledger> {
  return ledgerOf(await openVault(options), new Telemetry());
}

export function ledgerOf({ vault, close }: OpenVault, telemetry: Telemetry): Ledger {
  return {
    pending: (person) => pending(vault, person),
    approval: async (id, person) => {
      const found = await readApproval(vault, ownerOf(person), id);
      return found && approvalOf(found.value, vault.clock);
    },
    answer: async (id, given) => telemetry.answered(await answer(vault, id, given)),
    withdraw: async (id, person) => telemetry.answered(await withdraw(vault, id, person)),
    marks: (person) => listMarks(vault, person),
    resetMarks: async (sessionId, person) => resetMarks(vault, sessionId, person),
    documents: documentsIn(vault),
    audit: {
      read: (filter = {}) => readRecords(vault, filter),
      follow: (filter, signal) => followRecords(vault, filter, signal),
      verify: (earlierHead) => verify(vault, earlierHead),
      prune: (before) => prune(vault, before),
    },
    ping: async () => {
      await vault.store.get('format');
    },
    close,
  };
}

async function pending(vault: Vault, person: Person): Promise<Approval[]> {
  const open: Approval[] = [];
  for await (const stored of openQuestions(vault, ownerOf(person))) open.push(approvalOf(stored, vault.clock));
  return open.sort((left, right) => left.askedAt - right.askedAt);
}
