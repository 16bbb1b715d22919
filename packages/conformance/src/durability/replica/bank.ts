import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import {
  createGuard,
  messageOf,
  type Call,
  type Guard,
  type Outcome,
  type Policy,
  type Session,
  type Store,
} from '@securetoolkit/guard';

export interface Payment {
  /** Names the payment and its session. */
  readonly reference: string;
  /** `pay` needs approval, `tip` needs none, and `donate` has limits. */
  readonly tool: 'pay' | 'tip' | 'donate';
  readonly amount?: number;
  readonly note?: string;
}

/** An outcome as plain data. */
export interface Report {
  readonly status: Outcome<unknown>['status'];
  /** The approval if pending, the first reason if denied, and the error if failed. */
  readonly detail?: string | undefined;
  readonly ran?: boolean;
}

export const user = 'ada@example.com';
export const limits = { calls: 40, amount: 500 } as const;
export const questionMinutes = 30;

const payment = { effect: 'write', ask: 'never' } as const;
const policy: Policy = {
  version: 1,
  tools: { pay: payment, tip: payment, donate: payment },
  rules: [
    { id: 'everyday', allow: '*' },
    { id: 'payments', confirm: 'pay' },
    { id: 'donation-count', limit: 'donate', max: limits.calls, per: '24h' },
    { id: 'donation-sum', limit: 'donate', sum: 'amount', max: limits.amount, per: '24h' },
  ],
  approvals: { expire: `${questionMinutes}m` },
};
const properties = { reference: { type: 'string' }, amount: { type: 'number' }, note: { type: 'string' } };
const tools = Object.keys(policy.tools).map((name) => ({ name, inputSchema: { type: 'object', properties } }));

export function bankGuard(store: Store, now?: () => number): Promise<Guard> {
  return createGuard({ policy, tools, store, now });
}

/** A small application. Its tool writes a line to `witness`, outside the store, and passes a point on either side. */
export class Bank {
  readonly #guard: Guard;
  readonly #pay: (args: Pick<Payment, 'reference'>) => string;

  constructor(guard: Guard, witness: string, pass: (point: string) => void = () => undefined) {
    this.#guard = guard;
    this.#pay = ({ reference }) => {
      pass('before tool');
      appendFileSync(witness, `${reference}\n`);
      pass('after tool');
      return 'paid';
    };
  }

  call({ tool, ...args }: Payment): Promise<Report> {
    const call: Call = { id: args.reference, tool, args };
    return this.#inSession(args.reference, (session) => session.call(call, this.#pay));
  }

  resume(reference: string, approval: string): Promise<Report> {
    return this.#inSession(reference, (session) => session.resume(approval, this.#pay));
  }

  async approve(approval: string): Promise<void> {
    await this.#guard.answer(approval, { user, decision: 'approve' });
  }

  async stateOf(approval: string): Promise<string | undefined> {
    return (await this.#guard.approval(approval, { user }))?.state;
  }

  async #inSession(id: string, work: (session: Session) => Promise<Outcome<unknown>>): Promise<Report> {
    const outcome = await work(await this.#guard.session({ id, user }));
    const { status } = outcome;
    if (status === 'pending') return { status, detail: outcome.approval.id };
    if (status === 'denied') return { status, detail: outcome.reasons[0]?.id };
    return status === 'failed' ? { status, detail: messageOf(outcome.error), ran: outcome.ran } : { status };
  }
}

export function approvalIn(report: Report): string {
  assert(report.status === 'pending' && report.detail, `Expected a question, but got ${JSON.stringify(report)}.`);
  return report.detail;
}
