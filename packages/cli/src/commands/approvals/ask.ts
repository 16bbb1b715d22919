import { present, type Approval, type Ledger, type Presentation } from '@securetoolkit/guard';
import { colours } from '../../terminal.js';
import { choose, requireTerminal } from './prompt.js';
import { screenRows } from './screen.js';

const meanings = {
  approve: 'approve once',
  trust: 'trust the doubtful targets for this session, and approve',
  reject: 'reject',
  full: 'full text',
  skip: 'skip',
};
type Choice = keyof typeof meanings;

function choicesFor({ requiresPasskey, canTrust, shortened }: Presentation): Choice[] {
  const offered = {
    approve: !requiresPasskey,
    trust: canTrust && !requiresPasskey,
    reject: true,
    full: shortened,
    skip: true,
  };
  return (Object.keys(meanings) as Choice[]).filter((choice) => offered[choice]);
}

function print(approval: Approval, question: Presentation): void {
  const inFull = 'Type "full" to read all of it.';
  const rows = screenRows(question, inFull);
  console.log(`\n${rows.join('\n')}\n`);
  // Long details must not leave the targets scrolled out of sight at the moment of answering.
  if (rows.length + choicesFor(question).length + 2 > (process.stdout.rows || 24) && question.details.length > 0) {
    const again = screenRows({ ...present(approval), details: [], reasons: [], shortened: false });
    console.log(`${colours.dim('Again, without the details above:')}\n${again.slice(0, -1).join('\n')}`);
  }
  if (question.requiresPasskey) console.log('Approving this needs your passkey: run "securetoolkit approvals --web".');
}

/**
 * Shows one question at the terminal and records the answer of the person it was put to. Gives the approval as it then
 * stands, still pending if they skip it, or `undefined` if they quit. Throws an `InputError` without a terminal, and an
 * `ApprovalError` if the question ended meanwhile.
 */
export async function askAtTerminal(ledger: Ledger, approval: Approval, full = false): Promise<Approval | undefined> {
  requireTerminal('Answering');
  const question = present(approval, { full });
  const choices = choicesFor(question);
  print(approval, question);
  console.log(
    choices.map((choice) => meanings[choice].replace(/^./, (letter) => colours.bold(`[${letter}]`))).join('\n'),
  );

  const choice = await choose('Your answer:', choices);
  if (choice === undefined) return undefined;
  if (choice === 'skip') return approval;
  if (choice === 'full') return askAtTerminal(ledger, approval, true);
  const { id, user, tenant } = approval;
  const decision = choice === 'reject' ? 'reject' : 'approve';
  return ledger.answer(id, { user, tenant, decision, trust: choice === 'trust', channel: 'terminal' });
}
