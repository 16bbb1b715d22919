import { InputError, visible, type SessionMarks } from '@securetoolkit/guard';
import { colours } from '../../terminal.js';
import type { Desk } from './desk.js';
import { choose, requireTerminal } from './prompt.js';

function described(session: SessionMarks): string {
  return [
    `${colours.bold(visible(session.id))}  ${colours.dim(new Date(session.updatedAt).toISOString())}`,
    `  untrusted content read from: ${session.influences.map((source) => visible(source)).join(', ') || 'nothing'}`,
    `  private data read: ${session.private ? 'yes' : 'no'}`,
    `  evidence for trusted targets: ${session.evidence}`,
  ].join('\n');
}

export async function marks({ ledger, person, options }: Desk): Promise<void> {
  const sessions = await ledger.marks(person);
  console.log(options.json ? JSON.stringify(sessions) : sessions.map(described).join('\n') || 'No session has marks.');
}

export async function reset({ ledger, person }: Desk, id: string): Promise<void> {
  requireTerminal('Resetting a session');
  const session = (await ledger.marks(person)).find((candidate) => candidate.id === id);
  if (!session)
    throw new InputError(`No session "${visible(id)}" has marks. "securetoolkit approvals marks" lists those that do.`);
  console.log(
    `${described(session)}\n\nReset it only if the conversation has started afresh, so that the model has forgotten too.`,
  );
  const confirmed = (await choose('Reset it? [y]es [n]o:', ['yes', 'no'])) === 'yes';
  if (confirmed) await ledger.resetMarks(id, person);
  console.log(confirmed ? 'Reset.' : 'Nothing changed.');
}
