// A client of the later era answers by sending its request again. The ticket in that request shows that we asked this
// person about this call. It is in the store, so any replica can take it, and only one can.
import { createHash, randomUUID } from 'node:crypto';
import type { Approval, Ledger, Person } from '@securetoolkit/guard';
import { fieldsOf, type Fields } from '../wire/verbatim.js';

export type Mode = 'form' | 'url';

interface Ticket {
  readonly approvalId: string;
  readonly mode: Mode;
  /** False if the request now holds another call than the one that was asked about. */
  readonly sameCall: boolean;
}

const ticketSyntax = /^approval:[\da-f-]{36}$/;

export async function issueTicket(
  ledger: Ledger,
  person: Person,
  approval: Approval,
  mode: Mode,
  call: Fields,
): Promise<string> {
  const name = `approval:${randomUUID()}`;
  const seconds = Math.max(1, Math.ceil((approval.expiresAt - Date.now()) / 1000)) + 3600;
  await ledger.documents.update(
    person,
    name,
    () => ({ version: 1, approvalId: approval.id, mode, call: digestOf(call) }),
    { seconds },
  );
  return name;
}

export async function takeTicket(
  ledger: Ledger,
  person: Person,
  name: unknown,
  call: Fields,
): Promise<Ticket | undefined> {
  if (typeof name !== 'string' || !ticketSyntax.test(name)) return undefined;
  let stored: Fields = {};
  await ledger.documents.update(person, name, (current) => void (stored = fieldsOf(current)));
  const { approvalId, mode } = stored;
  if (typeof approvalId !== 'string') return undefined;
  return { approvalId, mode: mode === 'form' ? 'form' : 'url', sameCall: stored.call === digestOf(call) };
}

function digestOf({ name, arguments: args }: Fields): string {
  return createHash('sha256')
    .update(JSON.stringify([name, args]))
    .digest('base64url');
}
