import { once } from 'node:events';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { call, mail, openBank, pay, user } from './bank.js';

const asks = (tool) => ({ id: `ask-${tool}`, confirm: tool });
const large = (tool) => ({ id: `large-${tool}`, confirm: tool, when: { amount: { above: 100 } } });

/** What is checked, what runs, and what the model hears. */
export function executionSuite(framework) {
  const { start } = framework;

  describe('arguments', () => {
    it.each([
      ['zod 4', z],
      ['zod 3', z3],
    ])('are checked after transforms, with %s', async (_, zod) => {
      const schema = zod.object({ amount: zod.string().transform((text) => Number(text) * 100) });
      const bank = await openBank(framework, {
        tools: { cents: { schema, transforms: true } },
        rules: [large('cents')],
      });
      const paused = await start(bank.host, [
        [call('a', 'cents', { amount: '1' }), call('b', 'cents', { amount: '9' })],
      ]);
      expect(await bank.pending()).toMatchObject([{ args: { amount: 900 } }]);
      await paused.resume(bank.host, { b: true });
      expect(bank.amounts()).toEqual([100, 900]);
    });

    it('are checked after defaults', async () => {
      const schema = z.object({ amount: z.number().default(900), note: z.string().optional() });
      const bank = await openBank(framework, { tools: { rent: { schema } }, rules: [large('rent')] });
      const paused = await start(bank.host, [[call('a', 'rent')]]);
      expect((await bank.pending())[0].args).toEqual({ amount: 900 });
      await paused.resume(bank.host, { a: true });
      expect(bank.amounts()).toEqual([900]);
    });

    it('are what the tool gets, even from a transform that never gives the same value twice', async () => {
      let amount = 0;
      const schema = z.object({ amount: z.number().transform(() => ++amount) });
      const bank = await openBank(framework, { tools: { count: { schema, transforms: true } } });
      const checked = [];
      const { session } = bank;
      const { id, user } = session;
      const review = (proposal) => session.review(proposal);
      const watched = {
        id,
        user,
        review,
        call: (...args) => (checked.push(args[0].args.amount), session.call(...args)),
      };
      await start({ ...bank.host, session: watched }, [[call('a', 'count', { amount: 0 })]]);
      expect(checked).toHaveLength(1);
      expect(bank.amounts()).toEqual(checked);
    });

    it('may hold a Date or a URL, which the policy reads as text', async () => {
      const schema = z.object({
        at: z.string().transform((text) => new Date(text)),
        page: z.string().transform((text) => new URL(text)),
      });
      const rules = [{ id: 'ours', deny: 'visit', unless: { page: { host: 'example.com' }, at: { glob: '2030-*' } } }];
      const bank = await openBank(framework, { tools: { visit: { schema, transforms: true } }, rules });
      const visit = (id, at, host) => call(id, 'visit', { at, page: `https://${host}` });
      await start(bank.host, [
        [
          visit('a', '2030-01-02', 'example.com'),
          visit('b', '2031-01-02', 'example.com'),
          visit('c', '2030-01-02', 'example.net'),
        ],
      ]);
      expect(bank.ran.map(({ args }) => [args.at, args.page.href])).toEqual([
        [new Date('2030-01-02'), 'https://example.com/'],
      ]);
    });

    it('are refused if they hold any other value that is not JSON', async () => {
      const schema = z.object({ tags: z.array(z.string()).transform((tags) => new Set(tags)) });
      const bank = await openBank(framework, { tools: { tag: { schema, transforms: true } } });
      expect((await start(bank.host, [[call('a', 'tag', { tags: ['x'] })]])).told.a).toContain('JSON');
      expect(bank.ran).toEqual([]);
    });

    it('that the schema refuses ask nothing and run nothing', async () => {
      const bank = await openBank(framework);
      const { told, questions } = await start(bank.host, [[pay('a', 'much')], [pay('b', 5)]]);
      expect([Object.keys(told), questions, bank.amounts()]).toEqual([['a', 'b'], {}, [5]]);
    });

    it('that the policy misspells are an error at set-up', async () => {
      const rules = [{ id: 'typo', deny: 'pay', when: { amuont: { above: 1 } } }];
      await expect(openBank(framework, { rules })).rejects.toThrow(/amuont/);
    });
  });

  describe('a call', () => {
    it('that is denied is audited once, and the run goes on', async () => {
      const bank = await openBank(framework);
      const { message } = await bank.session.review({ tool: 'pay', args: { to: 'x', amount: 20_000 } });
      const { told } = await start(bank.host, [[pay('a', 50_000)], [pay('b', 5)]]);
      expect(told.a).toContain(JSON.stringify(message).slice(1, 20));
      expect(bank.amounts()).toEqual([5]);
      expect((await bank.audit()).filter(({ outcome }) => outcome === 'denied')).toHaveLength(2);
    });

    it('cannot name a tool that the policy does not list', async () => {
      const bank = await openBank(framework, { tools: { shell: { schema: z.object({}), policy: null } } });
      expect((await start(bank.host, [])).offered).toEqual(['read_page', 'pay', 'wire', 'mail']);
    });

    it('that throws is recorded as failed, influences the session, and is not retried', async () => {
      const execute = () => Promise.reject(new Error('The disk is full.'));
      const bank = await openBank(framework, {
        tools: { save: { schema: z.object({}), execute } },
        rules: [asks('save')],
      });
      const paused = await start(bank.host, [[call('a', 'save')]]);
      const { told } = await paused.resume(bank.host, { a: true }, { steps: [[pay('b', 5)]] });
      expect(told.a).toMatch(/error/i);
      expect((await paused.resume(bank.host, { a: true })).told.a).toMatch(/error|fail/i);
      expect(bank.ran.map(({ name }) => name)).toEqual(['save', 'pay']);
      expect(await bank.audit()).toContainEqual(expect.objectContaining({ tool: 'save', outcome: 'failed' }));
      expect((await bank.guard.marks({ user }))[0].influences).toContain('save');
    });

    const contact = { email: 'bob@example.com' };
    const content = [{ type: 'text', text: JSON.stringify(contact) }];
    it.each([
      [contact, ['find', 'mail']],
      [{ content: [], structuredContent: contact }, ['find', 'mail']],
      [{ content }, ['find', 'mail']],
      [content, ['find', 'mail']],
      [{ content, structuredContent: contact, isError: true }, ['find']],
    ])('vouches for a target with the result %j, unless it failed', async (result, ran) => {
      const policy = { effect: 'read', vouches: { email: 'email' } };
      const bank = await openBank(framework, {
        tools: { find: { schema: z.object({}), execute: () => result, policy } },
      });
      await start(bank.host, [[call('a', 'find')], [mail('b', 'bob@example.com')]]);
      expect(bank.ran.map(({ name }) => name)).toEqual(ran);
    });

    it('is new in a later turn, though its provider gives it the same id', async () => {
      let balance = 0;
      const bank = await openBank(framework, {
        tools: { balance: { schema: z.object({}), execute: () => `balance ${++balance}` } },
      });
      for (const turn of [1, 2]) {
        const { told } = await start(bank.host, [[call('call_0', 'balance'), pay('call_1', 5)]]);
        expect(told.call_0).toContain(`balance ${turn}`);
      }
      expect(bank.amounts().filter(Boolean)).toEqual([5, 5]);
    });

    it('gives a result that cannot be cloned, and does not run again for it', async () => {
      const bank = await openBank(framework, {
        tools: { open: { schema: z.object({}), execute: () => ({ size: 42, close() {} }) } },
        rules: [asks('open')],
      });
      const paused = await start(bank.host, [[call('a', 'open')]]);
      expect((await paused.resume(bank.host, { a: true })).told.a).toContain('42');
      expect((await paused.resume(bank.host, { a: true })).told).toHaveProperty('a');
      expect(bank.ran).toHaveLength(1);
    });

    it('runs beside the others of its batch, and they share a limit', async () => {
      const execute = () => vi.waitUntil(() => bank.ran.length === 3, { timeout: 30_000 });
      const bank = await openBank(framework, {
        tools: { gift: { schema: z.object({}), execute } },
        rules: [{ id: 'cap', limit: 'gift', max: 3, per: '24h' }],
      });
      const { told } = await start(bank.host, [[...'abcde'].map((id) => call(id, 'gift'))]);
      expect(Object.values(told).filter((text) => text.includes('true'))).toHaveLength(3);
      expect(bank.ran).toHaveLength(3);
    });

    it("gets the run's abort signal", async () => {
      const controller = new AbortController();
      let heard = false;
      const execute = async (_, signal) => {
        await Promise.all([once(signal, 'abort'), controller.abort()]);
        heard = true;
      };
      const bank = await openBank(framework, { tools: { wait: { schema: z.object({}), execute } } });
      await expect(start(bank.host, [[call('a', 'wait')], [pay('b', 5)]], controller.signal)).rejects.toThrow();
      await vi.waitUntil(() => heard);
      expect(bank.ran).toHaveLength(1);
    });

    it('does not run if it is aborted while it is being checked', async () => {
      const controller = new AbortController();
      const bank = await openBank(framework);
      const { session } = bank;
      let outcome;
      const review = (proposal) => session.review(proposal);
      const call = (...args) => (controller.abort(), (outcome = session.call(...args)));
      const host = { ...bank.host, session: { id: session.id, user, review, call } };
      await expect(start(host, [[pay('a', 5)]], controller.signal)).rejects.toThrow();
      expect(await outcome).toMatchObject({ status: 'denied', reasons: [{ code: 'cancelled' }] });
      expect(bank.ran).toEqual([]);
    });
  });
}
