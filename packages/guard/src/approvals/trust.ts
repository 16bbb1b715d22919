import { chosenMarks } from '../flow/trace.js';
import { EvidenceLog } from '../session/evidence-log.js';
import { sessionKey } from '../session/identity.js';
import { marksKept, marksPrefix, type Sheet } from '../session/marks.js';
import { ownerOf } from '../session/names.js';
import { uniqueId } from '../vault/unique.js';
import type { Absent, Additions, Found, Vault } from '../vault/vault.js';
import type { StoredApproval } from './stored.js';

function readSheet(vault: Vault, stored: StoredApproval): Promise<Found<Sheet> | Absent> {
  const owner = ownerOf(stored);
  return vault.read<Sheet>(marksPrefix(owner) + sessionKey(owner, stored.session));
}

/** Adds the call's doubtful targets to its session's evidence. */
export async function grantTrust(vault: Vault, stored: StoredApproval): Promise<void> {
  const log = new EvidenceLog(vault, sessionKey(ownerOf(stored), stored.session), stored.trustedIn?.epoch);
  await log.refresh();
  await log.append(chosenMarks(stored.origins));
}

/** Noted with the answer, so that trust that is granted late cannot outlive a withdrawal or a reset. */
export async function currentEpoch(vault: Vault, stored: StoredApproval): Promise<Pick<Sheet, 'epoch'>> {
  return { epoch: (await readSheet(vault, stored)).value?.epoch };
}

/** Evidence is only ever added, so taking some back starts it afresh. That costs questions, and never a restriction. */
export async function revokeTrust(vault: Vault, stored: StoredApproval): Promise<Additions> {
  const found = stored.trustedIn && (await readSheet(vault, stored));
  if (!found?.value) return { expect: [], put: [] };
  return {
    expect: [found],
    put: [vault.entry(found.key, { ...found.value, epoch: uniqueId() }, vault.clock.now() + marksKept)],
  };
}
