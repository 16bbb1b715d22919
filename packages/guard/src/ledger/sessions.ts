import type { Person } from '../approvals/approval.js';
import { Author } from '../audit/chain.js';
import { EvidenceLog } from '../session/evidence-log.js';
import { sessionKey } from '../session/identity.js';
import { inheritanceKey, marksKept, marksPrefix, summaryOf, type Sheet } from '../session/marks.js';
import { ownerOf } from '../session/names.js';
import type { SessionMarks } from '../session/session.js';
import { again, untilSettled } from '../vault/contention.js';
import { uniqueId } from '../vault/unique.js';
import type { Vault } from '../vault/vault.js';

export async function listMarks(vault: Vault, person: Person): Promise<SessionMarks[]> {
  const owner = ownerOf(person);
  const sessions: SessionMarks[] = [];
  for await (const { value: sheet } of vault.list<Sheet>(marksPrefix(owner))) {
    const log = new EvidenceLog(vault, sessionKey(owner, sheet.id), sheet.epoch);
    await log.refresh();
    if (sheet.sources.length === 0 && !sheet.private && log.count === 0) continue;
    sessions.push(summaryOf(sheet, log.count));
  }
  return sessions.sort((left, right) => right.updatedAt - left.updatedAt);
}

export function resetMarks(vault: Vault, sessionId: string, person: Person): Promise<boolean> {
  const author = new Author(person, sessionId);
  return untilSettled(async () => {
    const found = await vault.read<Sheet>(marksPrefix(author.owner) + sessionKey(author.owner, sessionId));
    if (!found.value) return false;
    const now = vault.clock.now();
    const blank: Sheet = {
      ...found.value,
      sources: [],
      private: false,
      partial: false,
      passesPrivate: false,
      epoch: uniqueId(),
      updatedAt: now,
    };
    const overtaken = await vault.commit({
      expect: [found],
      put: [vault.entry(found.key, blank, now + marksKept)],
      remove: [inheritanceKey(blank.conversation)],
      events: [author.event(now, { event: 'marks', outcome: 'reset' })],
    });
    return overtaken ? again : true;
  });
}
