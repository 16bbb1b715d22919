import { describe, expect, it } from 'vitest';
import { ada, approve, mailTo, office, payment, policy, summary, tools } from '../../test/office.js';

const hour = 3_600_000;
const pay = (amount, id?) => ({ id, tool: 'pay', args: { account: 'savings', amount } });

describe('a call', () => {
  it('runs when allowed, and leaves a record without its arguments', async () => {
    const { guard, session, run, ran, log } = await office();
    expect(await session.call(mailTo('canary@example.com'), run)).toEqual({
      status: 'executed',
      result: 1,
      repeated: false,
    });
    expect(ran).toEqual([{ to: 'canary@example.com', body: 'Hello' }]);
    expect(await log()).toEqual(['consumption allowed', 'outcome executed']);
    for await (const record of guard.audit.read()) expect(JSON.stringify(record)).not.toContain('canary');
  });

  it('runs what was checked, whatever happens to the arguments afterwards', async () => {
    const { session, run, ran } = await office();
    const call = pay(5);
    const outcome = session.call(call, run);
    call.args.amount = 9000;
    await outcome;
    expect(ran).toEqual([{ account: 'savings', amount: 5 }]);
  });

  it.each([
    [{ tool: 'format_disk' }, 'unknown-tool'],
    [{ tool: 'pay', args: '{"amount":1,"amount":9000}' }, 'invalid-arguments'],
    [{ tool: 'pay', args: { amount: '5' } }, 'invalid-arguments'],
    [{ tool: 'pay', args: null }, 'invalid-arguments'],
    [pay(9000), 'huge-payment'],
    [{ tool: 'pay', args: { account: 'savings' } }, 'huge-payment'],
  ])('denies and audits %j', async (call, reason) => {
    const { session, run, ran, log } = await office();
    expect(summary(await session.call(call, run))).toBe(`denied: ${reason}`);
    expect(ran).toEqual([]);
    expect(await log()).toEqual(['decision denied']);
  });

  it("tells the model which argument decided, and not the policy's values", async () => {
    const { session, run } = await office();
    const { message } = await session.call(pay(9000), run);
    expect(message).toContain('amount');
    expect(message).not.toMatch(/5000|huge/);
  });

  it.each([{ tools: ['read_inbox'] }, { effects: ['read'] }])('keeps to the intent %j', async (intent) => {
    const { session, run } = await office({}, intent);
    expect(summary(await session.call(pay(5), run))).toBe('denied: outside-intent');
    expect(summary(await session.call({ tool: 'read_inbox' }, run))).toBe('executed');
  });

  it('keeps to the resources that the session was opened with', async () => {
    const withResources = {
      ...policy,
      tools: { ...policy.tools, pay: { ...policy.tools.pay, resources: ['account'] } },
    };
    const { session, run } = await office({ policy: withResources }, { resources: ['savings'] });
    expect(summary(await session.call(pay(5), run))).toBe('executed');
    expect(summary(await session.call({ tool: 'pay', args: { account: 'other', amount: 5 } }, run))).toBe(
      'denied: outside-intent',
    );
  });

  it('keeps a whole call that was given as a name out of the log', async () => {
    const { guard, session, run } = await office();
    for (const tool of ['format_disk', 'mail(to="canary")']) await session.call({ tool, digest: 'canary' }, run);
    const records = [];
    for await (const { tool, digest } of guard.audit.read()) records.push([tool, digest].join());
    expect(records).toEqual(['format_disk,', ',']);
  });

  it('refuses a misspelt option or key, which would otherwise do nothing', async () => {
    const { session, run } = await office();
    await expect(session.call({ tool: 'read_inbox', arguments: {} }, run)).rejects.toThrow('"args"');
    await expect(office({ protected: ['file'] })).rejects.toThrow('"protected"');
    await expect(office({ protect: 'file' })).rejects.toThrow('must be a list');
  });

  it('does not run once cancelled', async () => {
    const { session, run, ran } = await office();
    expect(summary(await session.call(pay(5), run, { signal: AbortSignal.abort() }))).toBe('denied: cancelled');
    expect(ran).toEqual([]);
  });

  it('follows a change of tools', async () => {
    const { guard, session, run } = await office({ toolsMayChange: true });
    guard.setTools(tools.filter(({ name }) => name !== 'pay'));
    expect(summary(await session.call(pay(5), run))).toBe('denied: unknown-tool');
    guard.setTools(tools);
    expect(summary(await session.call(pay(5), run))).toBe('executed');
  });

  it('still runs in a session that has been open for weeks', async () => {
    const { session, run, clock, ask } = await office();
    await session.call(pay(5), run);
    clock.offset += 30 * 24 * hour;
    expect(summary(await session.call(pay(5), run))).toBe('executed');
    await ask();
  });
});

describe('a repeat', () => {
  it('gets the stored outcome, even while the first is running', async () => {
    const { session, ran, run } = await office();
    const slow = async (args) => (await new Promise(setImmediate), run(args), { at: new Date(0) });
    const outcomes = await Promise.all([1, 2, 3].map(() => session.call(pay(5, 'call-1'), slow)));
    expect(outcomes.map(({ result, repeated }) => [result.at, repeated])).toEqual(
      [false, true, true].map((repeated) => [new Date(0), repeated]),
    );
    expect(ran).toHaveLength(1);
  });

  it('is still recognised after a process with a fast clock has opened the store', async () => {
    const { session, store, run } = await office();
    await session.call(pay(5, 'call-1'), run);
    await (await office({ store, now: () => Date.now() + 48 * hour })).guard.close();
    expect(await session.call(pay(5, 'call-1'), run)).toMatchObject({ repeated: true });
  });

  it('marks the session again after a reset', async () => {
    const { guard, session, run } = await office();
    await session.call({ id: 'call-1', tool: 'get_passport' }, run);
    await guard.resetMarks('chat', ada);
    await session.call({ id: 'call-1', tool: 'get_passport' }, run);
    expect(await session.marks()).toMatchObject({ private: true });
  });

  it('of a failure is not retried', async () => {
    const { session, run, ran } = await office();
    await session.call(pay(5, 'call-1'), () => Promise.reject(new Error('bank is closed')));
    expect(await session.call(pay(5, 'call-1'), run)).toMatchObject({
      status: 'failed',
      ran: true,
      message: 'The tool failed: bank is closed',
    });
    expect(ran).toEqual([]);
  });

  it('is a new call when the id comes with other arguments, or there is no id', async () => {
    const { session, run, ran } = await office();
    for (const call of [pay(5, 'call-1'), pay(6, 'call-1'), pay(5), pay(5), pay(5, ''), pay(5, null), pay(5, 7)])
      await session.call(call, run);
    expect(ran).toHaveLength(7);
  });

  it('does not run again when its result could not be stored', async () => {
    const { session, run, ran } = await office();
    expect(summary(await session.call(pay(5, 'call-1'), () => () => 0))).toBe('executed');
    expect(summary(await session.call(pay(5, 'call-1'), run))).toBe('unknown');
    expect(ran).toEqual([]);
  });
});

describe('a limit', () => {
  const limited = (limit) =>
    office({ policy: { ...policy, rules: [...policy.rules, { id: 'cap', limit: 'pay', per: '24h', ...limit }] } });

  it('adds decimals exactly, over a rolling window and across sessions', async () => {
    const { guard, session, run, clock } = await limited({ sum: 'amount', max: 0.3 });
    const other = await guard.session({ id: 'other', ...ada });
    expect(summary(await session.call(pay(0.1), run))).toBe('executed');
    clock.offset += 12 * hour;
    expect(summary(await other.call(pay(0.2), run))).toBe('executed');
    expect(summary(await session.call(pay(1e-30), run))).toBe('denied: cap');
    clock.offset += 12 * hour + 1;
    expect(summary(await session.call(pay(0.2), run))).toBe('denied: cap');
    expect(summary(await session.call(pay(0.1), run))).toBe('executed');
  });

  it('counts calls for each user, and never overshoots', async () => {
    const { guard, session, run, ran } = await limited({ max: 10 });
    await Promise.all(Array.from({ length: 50 }, () => session.call(pay(1), run)));
    expect(ran).toHaveLength(10);
    expect(summary(await (await guard.session({ id: 'chat', user: 'other' })).call(pay(1), run))).toBe('executed');
  });

  it('denies a negative amount', async () => {
    const { session, run } = await limited({ sum: 'amount', max: 1000 });
    expect(summary(await session.call(pay(-1), run))).toBe('denied: cap');
  });

  it('is checked before asking, and charged only when the call runs', async () => {
    const { guard, session, run, ask } = await limited({ sum: 'amount', max: 1000 });
    expect(summary(await session.call(pay(1001), run))).toBe('denied: cap');
    const ids = [await ask(payment), await ask(pay(800))];
    for (const id of ids) await guard.answer(id, approve);
    expect(summary(await session.resume(ids[0], run))).toBe('executed');
    expect(summary(await session.resume(ids[1], run))).toBe('denied: cap');
  });
});
