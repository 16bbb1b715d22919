import assert from 'node:assert/strict';
import { approvalIn, type Payment, type Report } from './replica/bank.js';
import type { Replica } from './replica/replica.js';

/** The guard said that it could not do its part, and that the tool did not run. */
export class Blocked extends Error {}

/** Makes one payment after another, and after any failure carries on from the last step that was acknowledged. */
export class Customer {
  readonly finished = new Map<string, 'executed' | 'unknown'>();
  acknowledgedAnswers = 0;
  readonly #name: string;
  #approval: string | undefined;
  #approved = false;

  constructor(name: string) {
    this.#name = name;
  }

  /** Takes the present payment to its end, or throws what stopped it. Every other payment needs approval. */
  async pay(replica: Pick<Replica, 'run'>, note = ''): Promise<void> {
    const reference = `${this.#name}-${this.finished.size}`;
    const payment: Payment = { reference, tool: this.finished.size % 2 === 0 ? 'pay' : 'tip', note };
    const { status, detail } = unblocked(
      await (payment.tool === 'pay' ? this.#confirmed(replica, payment) : replica.run('call', payment)),
    );
    // Spent means that an earlier attempt ran it, and only the reply was lost.
    const end = detail === 'spent' ? 'executed' : status;
    assert(end === 'executed' || end === 'unknown', `${reference} ended as ${status} (${String(detail)}).`);
    this.finished.set(reference, end);
    [this.#approval, this.#approved] = [undefined, false];
  }

  async #confirmed(replica: Pick<Replica, 'run'>, payment: Payment): Promise<Report> {
    this.#approval ??= approvalIn(unblocked(await replica.run('call', payment)));
    if (!this.#approved) {
      await replica.run('approve', this.#approval);
      this.#approved = true;
      this.acknowledgedAnswers++;
    }
    // An acknowledged answer is never given again, so one that was lost would end as pending.
    return replica.run('resume', payment.reference, this.#approval);
  }
}

function unblocked(report: Report): Report {
  if (report.status === 'failed' && report.ran === false) throw new Blocked(report.detail);
  return report;
}

/** Checks that all that a customer heard was executed really was. Returns how many outcomes are unknown. */
export function checkReceipts(customers: readonly Customer[], executions: readonly string[]): number {
  const executed = new Set(executions);
  const finished = customers.flatMap((customer) => [...customer.finished]);
  const missing = finished.filter(([reference, status]) => status === 'executed' && !executed.has(reference));
  assert.deepEqual(missing, [], 'A call that never ran was reported as executed.');
  return finished.filter(([, status]) => status === 'unknown').length;
}
