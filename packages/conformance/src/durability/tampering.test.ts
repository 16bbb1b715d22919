import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sql } from '../../../store-postgres/test/postgres.js';
import { openStore } from './replica/address.js';
import { approvalIn, Bank, bankGuard } from './replica/bank.js';
import type { Site } from './site.js';
import { onDurableStores } from './test/backends.js';
import { editDatabase } from '../../../store-sqlite/test/edit.js';

/** Edits the tables as someone who can write to the database, but has no key. */
async function tamper({ address }: Site, statements: string): Promise<void> {
  if (address.kind === 'sqlite') editDatabase(join(address.folder, 'store.db'), statements);
  else await sql(address.url, statements.replace(/\b(audit|entries)\b(?!-)/g, 'securetoolkit_$1'));
}

async function open(site: Site) {
  const store = await openStore(site.address);
  const guard = await bankGuard(store);
  onTestFinished(() => guard.close());
  return { store, guard, audit: guard.audit, bank: new Bank(guard, site.witness) };
}

/** Two records for each. */
async function tip(bank: Bank, ...references: string[]): Promise<void> {
  for (const reference of references) await bank.call({ reference, tool: 'tip' });
}

const tomorrow = () => new Date(Date.now() + 86_400_000);

onDurableStores(({ use }) => {
  test('a row that was written, moved or edited without the key approves nothing', () =>
    use(async (site) => {
      const { store, bank } = await open(site);
      const ask = async (reference: string) => approvalIn(await bank.call({ reference, tool: 'pay' }));
      await bank.approve(await ask('genuine'));
      const [genuine] = await store.list('approval/', '', 1);
      const folder = genuine.key.replace(/[^/]+$/, '');
      const place = (approval: string, fields: object) =>
        store.commit({
          expect: [],
          put: [{ ...genuine, key: folder + approval, ...fields }],
          remove: [(folder + approval).replace('approval/', 'question/')],
          events: [],
          durable: true,
        });

      const forgeries = {
        copied: (id: string) => place(id, {}),
        plain: (id: string) => place(id, { value: Buffer.from(JSON.stringify({ id, state: 'approved' })) }),
        random: (id: string) => place(id, { value: randomBytes(genuine.value.length) }),
        moved: (id: string) =>
          tamper(site, `UPDATE entries SET key = '${folder}${id}' WHERE key LIKE 'question/%/${id}'`),
        async prolonged(id: string) {
          await bank.approve(id);
          await tamper(site, `UPDATE entries SET expires_at = expires_at + 1 WHERE key = '${folder}${id}'`);
        },
      };
      for (const [reference, forge] of Object.entries(forgeries)) {
        const approval = await ask(reference);
        await forge(approval);
        const refusal = {
          status: 'failed',
          ran: false,
          detail: expect.stringContaining('not written with this host key'),
        };
        expect(await bank.resume(reference, approval)).toEqual(refusal);
        expect(await bank.call({ reference, tool: 'pay' })).toEqual(refusal);
      }
      expect(site.executions()).toEqual([]);
    }));

  test('a spent approval stays spent when its consumption is deleted', () =>
    use(async (site) => {
      const { bank } = await open(site);
      const approval = approvalIn(await bank.call({ reference: 'rent', tool: 'pay' }));
      await bank.approve(approval);
      await bank.resume('rent', approval);
      await tamper(site, `DELETE FROM entries WHERE key LIKE 'consumed/%'`);
      expect(await bank.resume('rent', approval)).toEqual({ status: 'denied', detail: 'spent' });
      expect(site.executions()).toEqual(['rent']);
    }));

  test.each([
    ['an edited body', `UPDATE audit SET body = replace(body, 'tip', 'pay') WHERE sequence = 3`, 3],
    ['an edited time', 'UPDATE audit SET time = time - 1 WHERE sequence = 6', 6],
    ['an edited owner', `UPDATE audit SET owner = 'other' WHERE sequence = 2`, 2],
    ['a removed record', 'DELETE FROM audit WHERE sequence = 4', 4],
    ['a removed start', 'DELETE FROM audit WHERE sequence < 3', 1],
    [
      'a removal with renumbering',
      'DELETE FROM audit WHERE sequence = 5; UPDATE audit SET sequence = 5 WHERE sequence = 6',
      5,
    ],
    [
      'two records swapped',
      'UPDATE audit SET sequence = sequence + 100 WHERE sequence IN (2, 3); UPDATE audit SET sequence = 105 - sequence WHERE sequence > 100',
      2,
    ],
  ])('verify finds %s, and prune leaves the evidence', (_, statements, sequence) =>
    use(async (site) => {
      const { bank, audit } = await open(site);
      await tip(bank, 'a', 'b', 'c');
      expect(await audit.verify()).toMatchObject({ records: 6, problems: [] });
      await tamper(site, statements);
      await expect(audit.prune(tomorrow())).rejects.toThrow('not pruned');
      expect((await audit.verify()).problems).toMatchObject([{ chain: 1, sequence }]);
    }),
  );

  test.each([4, 0])('an earlier head shows a log cut to %i records, even after it has grown again', (kept) =>
    use(async (site) => {
      const { bank, audit } = await open(site);
      await tip(bank, 'a', 'b', 'c');
      const { head } = await audit.verify();
      await tamper(site, `DELETE FROM audit WHERE sequence > ${kept}`);
      expect((await audit.verify(head)).problems).toMatchObject([{ chain: 1, sequence: kept + 1 }]);
      await tip((await open(site)).bank, 'd', 'e', 'f', 'g');
      expect((await audit.verify(head)).problems).toHaveLength(1);
    }),
  );

  test('a pruned log still verifies, and still shows a removal', () =>
    use(async (site) => {
      const { bank, audit } = await open(site);
      await tip(bank, 'a', 'b');
      const { head } = await audit.verify();
      expect(await audit.prune(tomorrow())).toBe(3);
      await tip(bank, 'c');
      expect(await audit.verify(head)).toMatchObject({ records: 3, problems: [] });
      await tamper(site, 'DELETE FROM audit WHERE sequence = 4');
      expect((await audit.verify()).problems).toMatchObject([{ sequence: 4 }]);
    }));

  test('a record slipped in where the log was pruned is not shown as part of it', () =>
    use(async (site) => {
      const { bank, audit } = await open(site);
      await tip(bank, 'a', 'b');
      await audit.prune(tomorrow());
      const chain = site.address.kind === 'sqlite' ? '' : 'chain,';
      await tamper(
        site,
        `INSERT INTO audit SELECT ${chain} 2, time, owner, replace(body, 'tip', 'forged'), mac FROM audit`,
      );
      expect((await site.records()).map(({ tool }) => tool)).toEqual(['tip']);
      for await (const { tool } of audit.read({ newestFirst: true })) expect(tool).toBe('tip');
    }));
});
