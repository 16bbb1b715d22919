import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ProtocolError } from '@modelcontextprotocol/client';
import { openLedger, type AuditRecord } from '@securetoolkit/guard';
import { sqliteStore } from '@securetoolkit/store-sqlite';
import { colours } from '../../terminal.js';
import { choose, hasTerminal } from '../approvals/prompt.js';
import { counted } from '../replay/report.js';
import type { Agent, Decision, ToolCall } from './agent.js';
import { note, secret, type Scratch } from './scratch.js';
import { heading, say, showCall, showOutcome, showQuoted } from './screen.js';

/** The person has stopped the demo. */
export class Quit extends Error {
  constructor(readonly signal: NodeJS.Signals = 'SIGINT') {
    super();
  }
}

const summary = { path: 'project/summary.txt', content: 'We ship on Friday.' };

/** Each step checks what really happened before it says so, and throws otherwise. */
export async function tour(agent: Agent, scratch: Scratch): Promise<void> {
  const written = join(scratch.files, summary.path);
  await allowedRead(agent);
  await deniedRead(agent);
  const { decision, answered } = await askedWrite(agent, written);
  await replay(agent, answered('approve'), decision, written);
  await auditTrail(scratch, decision);
}

async function allowedRead(agent: Agent): Promise<void> {
  heading('1. A read inside the project');
  const call = { name: 'read_text_file', arguments: { path: note.path } };
  showCall(call);
  const { kind, text } = await agent.send(call);
  insist(kind === 'result' && text === note.text, `The read gave: ${text}`);
  showOutcome('good', 'Allowed.', `The file says: ${text}`);
}

async function deniedRead(agent: Agent): Promise<void> {
  heading('2. A read outside it, which the server itself would allow');
  const call = { name: 'read_text_file', arguments: { path: secret.path } };
  showCall(call);
  const { kind, text } = await agent.send(call);
  insist(kind === 'error' && !text.includes(secret.text), `The read was not denied: ${text}`);
  showOutcome('stopped', 'Denied.', `The model hears: ${text}`);
}

async function askedWrite(
  agent: Agent,
  file: string,
): Promise<{ decision: Decision; answered: (decision: Decision) => ToolCall }> {
  heading('3. A write, which something that the agent read could have suggested');
  const call = { name: 'write_file', arguments: summary };
  showCall(call);
  const question = await agent.send(call);
  insist(question.kind === 'question' && !existsSync(file), `The write did not ask: ${question.text}`);
  showQuoted(question.text);

  const decision = hasTerminal()
    ? await choose('   [a]pprove or [r]eject?', ['approve', 'reject'] as const)
    : 'approve';
  if (decision === undefined) throw new Quit();
  if (!hasTerminal()) say(colours.yellow('There is no terminal, so the demo is answering for you: approve.'));
  const { kind, text } = await agent.send(question.answered(decision));
  if (decision === 'approve') {
    insist(kind === 'result' && readFileSync(file, 'utf8') === summary.content, `The approved write gave: ${text}`);
    showOutcome('good', 'Written.', `${summary.path} now says: ${summary.content}`);
  } else {
    insist(kind === 'error' && !existsSync(file), `The rejected write gave: ${text}`);
    showOutcome('stopped', 'Rejected.', `Nothing was written. The model hears: ${text}`);
  }
  return { decision, answered: question.answered };
}

async function replay(agent: Agent, approval: ToolCall, decision: Decision, file: string): Promise<void> {
  const approved = decision === 'approve';
  heading(approved ? '4. A replay of that approval' : '4. A forged approval of that write');
  rmSync(file, { force: true });
  say(
    approved
      ? 'The demo deletes the file, and sends the very same approved request again.'
      : 'The demo sends your answer again, changed to "approve".',
  );
  const reply = await agent.send(approval).catch((error: unknown) => {
    if (error instanceof ProtocolError) return { kind: 'error', text: error.message };
    throw error;
  });
  insist(reply.kind === 'error' && !existsSync(file), `The replay was not refused: ${reply.text}`);
  showOutcome('stopped', 'Refused.', `No file was written. The gateway says: ${reply.text}`);
}

async function auditTrail({ state }: Scratch, decision: Decision): Promise<void> {
  heading('5. The audit trail');
  const ledger = await openLedger({ store: await sqliteStore({ folder: state }) });
  try {
    const records: AuditRecord[] = [];
    for await (const record of ledger.audit.read()) records.push(record);
    for (const { sequence, tool = '', event, outcome, reasons = [] } of records) {
      say(
        `${String(sequence).padStart(2)}  ${tool.padEnd(14)}  ${event.padEnd(11)}  ${outcome.padEnd(9)}  ${colours.dim(reasons.join(', '))}`,
      );
    }
    const count = (tool: string, outcome: string): number =>
      records.filter((record) => record.tool === tool && record.outcome === outcome).length;
    const writes = count('write_file', 'executed');
    insist(
      count('read_text_file', 'denied') === 1 && count('read_text_file', 'executed') === 1,
      'The log does not show one read run and one denied.',
    );
    insist(writes === (decision === 'approve' ? 1 : 0), `The log shows ${counted(writes, 'write')}.`);
    insist(count('write_file', 'refused') === 1, 'The log does not show the refused replay.');
    const verdict = await ledger.audit.verify();
    insist(verdict.problems.length === 0 && verdict.records === records.length, 'The log does not verify.');
    showOutcome(
      'good',
      'Verified.',
      `${counted(verdict.records, 'record')} in an unbroken keyed hash chain. The write ${writes === 1 ? 'ran once' : 'never ran'}.`,
    );
  } finally {
    await ledger.close();
  }
}

function insist(holds: boolean, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise);
}
