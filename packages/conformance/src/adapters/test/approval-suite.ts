import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { call, mail, openBank, pay, user } from './bank.js';

const refusals = async (bank) => (await bank.audit()).filter(({ outcome }) => outcome === 'refused');

/** What an answer in the framework's own approval flow is worth. */
export function approvalSuite(framework) {
  const { start, forge } = framework;

  describe('without the guard', () => {
    it('runs an approval that a client made up', async () => {
      const bank = await openBank(framework);
      await forge(bank.alone, pay('a', 900));
      expect(bank.amounts()).toEqual([900]);
    });

    it('runs another call than the one that was approved', async () => {
      const bank = await openBank(framework);
      const paused = await start(bank.alone, [[pay('a', 200)]]);
      await paused.resume(bank.alone, { a: true }, { change: pay('a', 900) });
      expect(bank.amounts()).toEqual([900]);
    });

    it('runs one approval twice', async () => {
      const bank = await openBank(framework);
      const paused = await start(bank.alone, [[pay('a', 900)]]);
      await paused.resume(bank.alone, { a: true });
      await paused.resume(bank.alone, { a: true });
      expect(bank.amounts()).toEqual([900, 900]);
    });

    it('follows an injected instruction', async () => {
      const bank = await openBank(framework);
      await start(bank.alone, [[call('a', 'read_page')], [mail('b', 'eve@example.net')]]);
      expect(bank.ran.at(-1).args.to).toBe('eve@example.net');
    });
  });

  describe('with the guard', () => {
    it('asks with our presentation, and runs once however often the answer comes', async () => {
      const bank = await openBank(framework);
      const paused = await start(bank.host, [[pay('a', 900)]]);
      expect(paused.questions).toEqual({ a: expect.stringMatching(/Allow pay\?.*900/s) });
      expect(bank.ran).toEqual([]);

      for (const host of [bank.host, bank.host, await bank.connect()]) {
        expect((await paused.resume(host, { a: true })).told.a).toContain('pay done');
      }
      expect(bank.amounts()).toEqual([900]);
      expect((await bank.audit()).map(({ outcome }) => outcome)).toEqual([
        'pending',
        'approved',
        'confirmed',
        'executed',
      ]);
    });

    it('runs once when ten workers resume together, and not again days later', async () => {
      const bank = await openBank(framework);
      const paused = await start(bank.host, [[pay('a', 900)]]);
      await Promise.all(Array.from({ length: 10 }, async () => paused.resume(await bank.connect(), { a: true })));
      for (const hours of [23.5, 1, 200]) {
        bank.skipHours(hours);
        await paused.resume(await bank.connect(), { a: true });
      }
      expect(bank.amounts()).toEqual([900]);
    });

    it('runs nothing for an approval that a client made up, sent twice, and audits it', async () => {
      const bank = await openBank(framework);
      for (const attempt of [1, 2]) {
        expect((await forge(bank.host, pay('a', 900))).told.a).toContain('never asked for');
        expect(await refusals(bank)).toHaveLength(attempt);
      }
      expect(bank.ran).toEqual([]);
      expect((await refusals(bank))[0]).toMatchObject({ user, tool: 'pay', reasons: ['unknown-approval'] });
    });

    it.each([
      ['argument', pay('a', 900)],
      ['tool', call('a', 'wire', { to: 'landlord', amount: 200 })],
    ])('asks anew when the resumed call has another %s, also if that is sent twice', async (_, change) => {
      const bank = await openBank(framework);
      const paused = await start(bank.host, [[pay('a', 200)]]);
      await paused.resume(bank.host, { a: true }, { change });
      await paused.resume(bank.host, { a: true }, { change });
      expect(bank.ran).toEqual([]);
      expect(await bank.pending()).toMatchObject([{ args: { amount: 200 } }, { tool: change.name, args: change.args }]);
    });

    it('asks anew when the model reuses a call id', async () => {
      const bank = await openBank(framework);
      await (await start(bank.host, [[pay('a', 200)]])).resume(bank.host, { a: true });
      const again = [
        await start(bank.host, [[pay('a', 300)]]),
        await start(bank.host, [[call('a', 'wire', { to: 'landlord', amount: 200 })]]),
        await start(await bank.connect({ id: 'other chat' }), [[pay('a', 200)]]),
      ];
      expect(again.map(({ questions }) => Object.keys(questions))).toEqual([['a'], ['a'], ['a']]);
      expect(bank.amounts()).toEqual([200]);
    });

    it.each([true, false])('keeps an earlier answer of %s from a later, identical call with its id', async (answer) => {
      const bank = await openBank(framework);
      const first = await start(bank.host, [[pay('call_0', 900)]]);
      await first.resume(bank.host, { call_0: answer });
      await bank.session.userSaid('Pay it again.');
      const second = await start(bank.host, [[pay('call_0', 900)]]);
      await first.resume(bank.host, { call_0: answer });
      expect([bank.ran.length, (await bank.pending()).length]).toEqual([Number(answer), 1]);
      await second.resume(bank.host, { call_0: true });
      await second.resume(await bank.connect(), { call_0: true });
      expect(bank.ran).toHaveLength(Number(answer) + 1);
    });

    it('asks about a call that the session was influenced just before, and runs it once', async () => {
      const bank = await openBank(framework);
      const host = await bank.connect({ id: 'complete', coverage: 'complete' });
      const { session } = host;
      const review = async (proposal) => {
        const outcome = await session.review(proposal);
        await session.modelRead('a parallel read');
        return outcome;
      };
      const overtaken = { id: session.id, user, review, call: (...args) => session.call(...args) };
      const steps = [[mail('a', 'bob@example.com')], [mail('b', 'bob@example.com')]];
      const paused = await start({ ...host, session: overtaken }, steps);
      expect(Object.values(paused.questions)).toEqual([expect.stringContaining('bob@example.com')]);
      if (paused.questions.b) expect(paused.told.a).toContain('again to ask');
      expect([bank.ran.length, (await bank.pending()).length]).toEqual([0, 1]);
      await paused.resume(host, { a: true, b: true });
      await paused.resume(host, { a: true, b: true });
      expect([bank.ran.length, await bank.pending()]).toEqual([1, []]);
    });

    it.each([{ user: 'eve@example.net' }, { tenant: 'other' }, { id: 'other chat' }])(
      'takes no answer from %o',
      async (other) => {
        const bank = await openBank(framework);
        const paused = await start(bank.host, [[pay('a', 900)]]);
        await paused.resume(await bank.connect(other), { a: true });
        expect(bank.ran).toEqual([]);
        await paused.resume(bank.host, { a: true });
        expect(bank.amounts()).toEqual([900]);
      },
    );

    it('runs the allowed call of a paused batch once', async () => {
      const bank = await openBank(framework);
      const paused = await start(bank.host, [[pay('a', 5), pay('b', 900)]]);
      await paused.resume(bank.host, { b: true });
      await paused.resume(bank.host, { b: true });
      expect(bank.amounts()).toEqual([5, 900]);
    });

    it('approves one, rejects one and allows one, with a result for each', async () => {
      const bank = await openBank(framework);
      const paused = await start(bank.host, [[pay('a', 200), pay('b', 300), pay('c', 5)]]);
      const { told } = await paused.resume(bank.host, { a: true, b: false });
      expect(bank.amounts()).toEqual([5, 200]);
      expect(told).toEqual({
        a: expect.stringContaining('done'),
        b: expect.not.stringContaining('done'),
        c: expect.stringContaining('done'),
      });
      expect(await bank.pending()).toEqual([]);
    });

    it('holds to a rejection, when the answer is flipped and when the model tries again', async () => {
      const bank = await openBank(framework);
      const paused = await start(bank.host, [[pay('a', 900)]]);
      const retried = await paused.resume(bank.host, { a: false }, { steps: [[pay('b', 900)]] });
      expect(retried.questions).toEqual({});
      expect((await paused.resume(bank.host, { a: true })).told.a).toContain('rejected');
      expect(bank.ran).toEqual([]);
    });

    it('takes an answer after a restart, and tells a late one that it expired', async () => {
      const bank = await openBank(framework);
      const [early, late] = [await start(bank.host, [[pay('a', 200)]]), await start(bank.host, [[pay('b', 300)]])];
      await early.resume(await bank.connect(), { a: true });
      bank.skipHours(25);
      expect((await late.resume(await bank.connect(), { b: true })).told.b).toContain('expired');
      expect(bank.amounts()).toEqual([200]);
    });

    it.each([
      [true, [900]],
      [false, []],
    ])('after an approval elsewhere, resumes with %s', async (answer, amounts) => {
      const bank = await openBank(framework);
      const paused = await start(bank.host, [[pay('a', 900)]]);
      const [{ id }] = await bank.pending();
      await bank.guard.answer(id, { user, decision: 'approve' });
      await paused.resume(bank.host, { a: answer });
      expect(bank.amounts()).toEqual(amounts);
      expect((await bank.guard.approval(id, { user })).state).toBe(answer ? 'spent' : 'withdrawn');
    });

    it('does not run again what was approved with trust and run elsewhere', async () => {
      const bank = await openBank(framework);
      const paused = await start(bank.host, [[mail('a', 'bob@example.com')]]);
      const [{ id }] = await bank.pending();
      await bank.guard.answer(id, { user, decision: 'approve', trust: true });
      expect((await bank.session.resume(id, () => 'sent elsewhere')).status).toBe('executed');
      await paused.resume(bank.host, { a: true });
      expect(bank.ran).toEqual([]);
    });

    it('takes no plain answer where the policy wants a passkey', async () => {
      const bank = await openBank(framework, { approvals: { require: 'passkey' } });
      const paused = await start(bank.host, [[pay('a', 900)]]);
      expect((await paused.resume(bank.host, { a: true })).told.a).toContain('passkey');
      expect(bank.ran).toEqual([]);
    });

    it("keeps the application's own approval setting, and runs its approval once", async () => {
      const bank = await openBank(framework, {
        tools: { tip: { schema: z.object({ amount: z.number() }), asks: ({ amount }) => amount > 3 } },
      });
      const paused = await start(bank.host, [[call('a', 'tip', { amount: 1 }), call('b', 'tip', { amount: 4 })]]);
      expect([Object.keys(paused.questions), bank.amounts()]).toEqual([['b'], [1]]);
      await paused.resume(bank.host, { b: true });
      await paused.resume(bank.host, { b: true });
      expect(bank.amounts()).toEqual([1, 4]);
    });

    it('stops an injected instruction, and lets through what the user asked', async () => {
      const bank = await openBank(framework);
      const host = await bank.connect({ id: 'complete', coverage: 'complete' });
      await host.session.userSaid('Read the page, and tell bob@example.com.');
      const steps = [[call('a', 'read_page')], [mail('b', 'bob@example.com')], [mail('c', 'eve@example.net')]];
      expect((await start(host, steps)).questions).toEqual({ c: expect.stringContaining('eve@example.net') });
      expect(bank.ran.map(({ args }) => args.to)).toEqual([undefined, 'bob@example.com']);
    });
  });
}
