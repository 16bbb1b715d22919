import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { messageOf } from '@securetoolkit/guard';
import { checkReceipts, Customer } from '../customer.js';
import { checkPromises } from '../promises.js';
import { approvalIn } from '../replica/bank.js';
import type { DatabaseServer, Site } from '../site.js';

const megabyte = 1024 * 1024;

/** Fills the store up to a limit on the size of its files, then lifts the limit under the same guard. */
export async function diskFull(site: Site, server?: DatabaseServer): Promise<{ error: string }> {
  const replica = site.start();
  const approval = approvalIn(await replica.run('call', { reference: 'earlier', tool: 'pay' }));
  await replica.run('approve', approval);
  const limit = async (bytes: number | 'unlimited'): Promise<void> => {
    if (server) await server.limitFileSize(bytes);
    else execFileSync('prlimit', [`--pid=${replica.pid}`, `--fsize=${bytes}:`]);
  };

  const customer = new Customer('filler');
  const note = 'x'.repeat(megabyte / 4);
  let error: string | undefined;
  // PostgreSQL's own log comes in files of 16 MiB, and without those it stops altogether.
  await limit(server ? 16 * megabyte : 2 * megabyte);
  try {
    while (error === undefined && customer.finished.size < 1000) {
      const before = site.executions().length;
      error = await customer.pay(replica, note).then(() => undefined, messageOf);
      assert.equal(site.executions().length, error === undefined ? before + 1 : before);
    }
  } finally {
    await limit('unlimited');
  }
  assert.match(error ?? 'The disk never filled.', /store.* failed: (disk I\/O error|could not extend file)/);

  await customer.pay(replica, note);
  assert.equal((await replica.run('resume', 'earlier', approval)).status, 'executed');
  assert.equal(checkReceipts([customer], site.executions()), 0);
  await checkPromises(site);
  return { error: error ?? '' };
}

/** Stops the server under eight customers on two replicas, in turn cleanly and as a crash, and starts it again. */
export async function serverRestarts(
  site: Site,
  server: DatabaseServer,
  restarts: number,
): Promise<{ restarts: number; blocked: number; executions: number; unknown: number }> {
  const [first, second] = [site.start(), site.start()];
  await Promise.all([first.run('open'), second.run('open')]);
  const customers = Array.from({ length: 8 }, (_, index) => new Customer(`customer${index}`));
  const errors: string[] = [];
  const running = new AbortController();
  const paying = customers.map(async (customer, index) => {
    while (!running.signal.aborted) {
      await customer.pay(index % 2 === 0 ? first : second).catch((error: unknown) => {
        errors.push(messageOf(error));
        return setTimeout(20);
      });
    }
  });
  const everyonePays = (): Promise<void> => {
    const before = customers.map(({ finished }) => finished.size);
    return until(() => customers.every(({ finished }, index) => finished.size > (before[index] ?? 0) + 2));
  };

  try {
    await everyonePays();
    for (let restart = 0; restart < restarts; restart++) {
      await server.stop(restart % 2 === 0 ? 'immediate' : 'fast');
      const blocked = errors.length;
      await until(() => errors.length > blocked + customers.length).finally(() => server.start());
      await everyonePays();
    }
  } finally {
    running.abort();
    await Promise.all(paying);
  }
  assert.deepEqual(
    errors.filter((error) => !/^The PostgreSQL store failed: \S/.test(error)),
    [],
  );
  await checkPromises(site);
  const executions = site.executions();
  return {
    restarts,
    blocked: errors.length,
    executions: executions.length,
    unknown: checkReceipts(customers, executions),
  };
}

async function until(condition: () => boolean): Promise<void> {
  const deadline = Date.now() + 45_000;
  while (!condition()) {
    assert(Date.now() < deadline, 'The replicas did not notice the outage, or did not recover from it.');
    await setTimeout(10);
  }
}
