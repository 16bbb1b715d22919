import assert from 'node:assert/strict';
import { checkPromises } from '../promises.js';
import { approvalIn } from '../replica/bank.js';
import type { Site } from '../site.js';

const hour = 3_600_000;

/** Lets approvals expire, then tries them with the clock set back: in that process, in a neighbour and after a restart. */
export async function clockSetBack(site: Site): Promise<{ refused: number }> {
  const [first, neighbour, restarted] = [site.start(), site.start(), site.start({ clockOffset: -hour })];
  await neighbour.run('open');
  async function ask(reference: string, approve: boolean): Promise<string> {
    const approval = approvalIn(await first.run('call', { reference, tool: 'pay' }));
    if (approve) await first.run('approve', approval);
    return approval;
  }

  const spent = await ask('spent', true);
  assert.equal((await first.run('resume', 'spent', spent)).status, 'executed');
  // Each process gets its own, so that none profits from an expiry that another has stored.
  const cases = [];
  for (const [name, replica] of Object.entries({ neighbour, restarted, first })) {
    cases.push({ name, replica, approved: await ask(name, true), unanswered: await ask(`${name}-open`, false) });
  }
  await first.run('setClock', 3 * hour);
  await first.run('call', { reference: 'unrelated', tool: 'tip' });
  await first.run('setClock', 0);

  for (const { name, replica, approved, unanswered } of cases) {
    assert.deepEqual(await replica.run('resume', name, approved), { status: 'denied', detail: 'expired' });
    await assert.rejects(replica.run('approve', unanswered), /expired/);
    assert.deepEqual(await replica.run('resume', 'spent', spent), { status: 'denied', detail: 'spent' });
  }
  assert.deepEqual(site.executions(), ['spent', 'unrelated']);
  await checkPromises(site);
  return { refused: cases.length * 3 };
}
