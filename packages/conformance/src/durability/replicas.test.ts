import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { checkPromises } from './promises.js';
import { approvalIn, limits, questionMinutes } from './replica/bank.js';
import { Killed } from './replica/replica.js';
import { onDurableStores } from './test/backends.js';

const rent = { reference: 'rent', tool: 'pay' } as const;

onDurableStores(({ use }) => {
  test('asked on one replica, answered on a second, run on a third, and spent on all and after a restart', () =>
    use(async (site) => {
      const [first, second, third, restarted] = [site.start(), site.start(), site.start(), site.start()];
      const approval = approvalIn(await first.run('call', rent));
      expect(await third.run('resume', 'rent', approval)).toEqual({ status: 'pending', detail: approval });
      await second.run('approve', approval);
      expect(await third.run('resume', 'rent', approval)).toEqual({ status: 'executed' });
      await third.kill();

      for (const replica of [first, restarted]) {
        expect(await replica.run('stateOf', approval)).toBe('spent');
        await expect(replica.run('approve', approval)).rejects.toThrow(/has been used/);
        expect(await replica.run('resume', 'rent', approval)).toEqual({ status: 'denied', detail: 'spent' });
        await replica.run('call', rent);
      }
      expect(site.executions()).toEqual(['rent']);
      await checkPromises(site);
    }));

  test('a question outlives its process, and a late answer hears that it expired', () =>
    use(async (site) => {
      const [asker, successor] = [site.start(), site.start()];
      const approval = approvalIn(await asker.run('call', rent));
      const late = approvalIn(await asker.run('call', { reference: 'late', tool: 'pay' }));
      await asker.kill();

      await successor.run('approve', approval);
      expect(await successor.run('call', rent)).toEqual({ status: 'executed' });
      await successor.run('setClock', (questionMinutes + 1) * 60_000);
      await expect(successor.run('approve', late)).rejects.toThrow(/expired/);
      expect(await successor.run('resume', 'late', late)).toEqual({ status: 'denied', detail: 'expired' });
      expect(site.executions()).toEqual(['rent']);
    }));

  test('a crash before consumption can be resumed; one after it is unknown, and never retried', () =>
    use(async (site) => {
      const survivor = site.start();
      const crashes = [
        { at: 'inside consumption', status: 'executed' },
        { at: 'after consumption', status: 'unknown' },
        { at: 'after tool', status: 'unknown' },
      ].map((crash) => ({ ...crash, doomed: site.start({ death: { at: crash.at, count: 1 } }) }));

      for (const { at, status, doomed } of crashes) {
        const approval = approvalIn(await survivor.run('call', { reference: at, tool: 'pay' }));
        await survivor.run('approve', approval);
        await expect(doomed.run('resume', at, approval)).rejects.toThrow(Killed);
        expect(await survivor.run('resume', at, approval)).toEqual({ status });
        expect(await survivor.run('call', { reference: at, tool: 'pay' })).toEqual({ status });
      }
      expect(site.executions()).toEqual(['inside consumption', 'after tool']);
      await checkPromises(site);
    }));

  test('limits hold exactly across processes', () =>
    use(async (site) => {
      const replicas = [site.start(), site.start(), site.start()];
      await Promise.all(replicas.map((replica) => replica.run('open')));
      async function rush(amount: number) {
        const calls = Array.from({ length: 60 }, (_, index) =>
          replicas[index % 3].run('call', { reference: `${amount}/${index}`, tool: 'donate', amount }),
        );
        return new Set((await Promise.all(calls)).map(({ status, detail }) => detail ?? status));
      }

      expect(await rush(30)).toEqual(new Set(['executed', 'donation-sum']));
      expect(site.executions()).toHaveLength(Math.floor(limits.amount / 30));
      expect(await rush(0.1)).toEqual(new Set(['executed', 'donation-count']));
      expect(site.executions()).toHaveLength(limits.calls);
      await checkPromises(site);
    }));

  test('a wrong key fails at start-up', () =>
    use(async (site) => {
      await site.withLedger((ledger) => ledger.ping());
      const stranger = site.start({ address: { ...site.address, key: randomBytes(32).toString('hex') } });
      await expect(stranger.run('open')).rejects.toThrow('The host key is not the one');
    }));
});
