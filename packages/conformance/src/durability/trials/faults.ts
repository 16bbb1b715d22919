import assert from 'node:assert/strict';
import { messageOf, StoreError } from '@securetoolkit/guard';
import { checkPromises } from '../promises.js';
import { openStore } from '../replica/address.js';
import { approvalIn, Bank, bankGuard, type Report } from '../replica/bank.js';
import { withPoints } from '../replica/points.js';
import type { Site } from '../site.js';

const fault = 'The store was made to fail.';

/**
 * Runs an allowed, a limited and a confirmed payment again and again, with one fault at each point in turn: before an
 * operation, inside a commit, or after an operation, which is then done but not acknowledged.
 */
export async function faults(site: Site): Promise<{ points: number; blocked: number }> {
  let [untilFault, blocked] = [Infinity, 0];
  const store = withPoints(await openStore(site.address), () => {
    if (--untilFault === 0) throw new StoreError(fault);
  });
  // Each run has a day of its own, so that none meets the limits.
  let days = 0;
  const guard = await bankGuard(store, () => Date.now() + days * 86_400_000);
  const bank = new Bank(guard, site.witness);

  /** A step that the fault stops must name it and run nothing, and must work the second time. */
  async function step(work: () => Promise<Report>): Promise<Report> {
    const before = site.executions().length;
    const first = await work().catch(
      (error: unknown) => ({ status: 'failed', ran: false, detail: messageOf(error) }) as const,
    );
    if (first.status !== 'failed') return first;
    assert.deepEqual([first.ran, first.detail, site.executions().length], [false, fault, before]);
    blocked++;
    return work();
  }

  try {
    for (let point = 1; ; point++, days++) {
      untilFault = point;
      const [tip, donation, payment] = [`tip-${point}`, `donation-${point}`, `payment-${point}`];
      const ends = [await step(() => bank.call({ reference: tip, tool: 'tip' }))];
      ends.push(await step(() => bank.call({ reference: donation, tool: 'donate', amount: 1 })));
      const approval = approvalIn(await step(() => bank.call({ reference: payment, tool: 'pay' })));
      await step(() => bank.approve(approval).then(() => ({ status: 'executed' })));
      ends.push(await step(() => bank.resume(payment, approval)));

      // Only a consumption whose acknowledgement was lost may leave a payment unmade, and that ends as unknown.
      const made = [tip, donation, payment].map((reference) => site.executions().includes(reference));
      assert.deepEqual(
        ends.map(({ status }) => status),
        made.map((ran) => (ran ? 'executed' : 'unknown')),
      );
      if (untilFault > 0) {
        assert.deepEqual(made, [true, true, true]);
        untilFault = Infinity;
        await checkPromises(site);
        return { points: point - 1, blocked };
      }
    }
  } finally {
    await guard.close();
  }
}
