import { ApprovalError, InputError, present, visible, type Approval } from '@securetoolkit/guard';
import { colours, warn } from '../../terminal.js';
import { askAtTerminal } from './ask.js';
import type { Desk } from './desk.js';
import { requireTerminal } from './prompt.js';
import { screenRows, wrapped } from './screen.js';

const nothingWaits = 'Nothing is waiting for you.';

/** By its whole id or, while it is pending, by a start that no other shares. */
async function find({ ledger, person }: Desk, id: string): Promise<Approval> {
  const exact = await ledger.approval(id, person);
  if (exact) return exact;
  const [match, other] = (await ledger.pending(person)).filter((approval) => id !== '' && approval.id.startsWith(id));
  if (other) throw new InputError(`More than one question starts with "${visible(id)}". Give more of its id.`);
  if (!match)
    throw new InputError(`You have no question "${visible(id)}". Is --state or --store the same as the gateway's?`);
  return match;
}

function summary(approval: Approval): string {
  const { id, tool, targets, expiresAt } = present(approval);
  const [first] = targets;
  const expiry = new Date(expiresAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const heading = `${id}  ${colours.bold(tool)}  ${colours.dim(`expires ${expiry}`)}`;
  if (first === undefined) return heading;
  const others = targets.length > 1 ? ', among others' : '';
  const target = wrapped(`  ${first.argument} (${first.origin})${others}: ${first.value}`).join('\n');
  return `${heading}\n${first.doubtful ? colours.yellow(target) : target}`;
}

export async function list({ ledger, person, options }: Desk): Promise<void> {
  const pending = await ledger.pending(person);
  if (options.json) console.log(JSON.stringify(pending.map((approval) => present(approval))));
  else console.log(pending.map(summary).join('\n') || nothingWaits);
}

export async function show(desk: Desk, id: string): Promise<void> {
  const question = present(await find(desk, id), { full: true });
  if (desk.options.json) console.log(JSON.stringify(question));
  else console.log(`${screenRows(question).join('\n')}\nThis question is ${question.state}.`);
}

export async function withdraw(desk: Desk, id: string): Promise<void> {
  const withdrawn = await desk.ledger.withdraw((await find(desk, id)).id, desk.person);
  console.log(desk.options.json ? JSON.stringify(present(withdrawn)) : 'Withdrawn. Nothing will run on this approval.');
}

/** False if the person quit. */
async function askAndReport({ ledger }: Desk, approval: Approval): Promise<boolean> {
  const answered = await askAtTerminal(ledger, approval);
  if (answered === undefined) return false;
  if (answered.state === 'pending') console.log('Skipped. It is still waiting.');
  else if (answered.state === 'rejected') console.log(`${colours.red('Rejected.')} This call will not run.`);
  else console.log(`${colours.green('Approved.')} This exact call can now run, once.`);
  return true;
}

async function answerEach(desk: Desk): Promise<void> {
  const pending = await desk.ledger.pending(desk.person);
  if (pending.length === 0) console.log(nothingWaits);
  for (const [index, { id }] of pending.entries()) {
    const approval = await desk.ledger.approval(id, desk.person);
    if (approval?.state !== 'pending') continue;
    console.log(colours.dim(`\nQuestion ${index + 1} of ${pending.length}: ${id}`));
    try {
      if (!(await askAndReport(desk, approval))) return;
    } catch (error) {
      if (!(error instanceof ApprovalError)) throw error;
      warn(`Your answer was not taken. ${error.message}`);
    }
  }
}

export async function answer(desk: Desk, id: string): Promise<void> {
  requireTerminal('Answering');
  if (id === '') return answerEach(desk);
  const approval = await find(desk, id);
  if (approval.state !== 'pending') throw new InputError(`This question is already ${approval.state}.`);
  await askAndReport(desk, approval);
}
