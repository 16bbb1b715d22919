import { describe, expect, it } from 'vitest';
import { ada, approve, mailTo, office, payment, policy, reject, summary, tools } from '../../test/office.js';

const minute = 60_000;

describe('an approval', () => {
  it('runs its exact call once', async () => {
    const { guard, session, ask, run, ran, log } = await office();
    const id = await ask();
    expect(await guard.pending(ada)).toMatchObject([{ id, ...payment, reasons: [{ id: 'large-payment' }] }]);
    expect(summary(await session.resume(id, run))).toBe('pending');
    await guard.answer(id, approve);
    expect(await guard.pending(ada)).toEqual([]);
    expect(summary(await session.resume(id, run))).toBe('executed');
    expect(summary(await session.resume(id, run))).toBe('denied: spent');
    expect(ran).toEqual([payment.args]);
    expect(await log()).toEqual([
      'question pending',
      'answer approved',
      'consumption confirmed',
      'outcome executed',
      'decision denied',
    ]);
  });

  it('is found by the same call, which asks anew once it is spent', async () => {
    const { guard, session, ask, run } = await office();
    const id = await ask();
    expect(await ask()).toBe(id);
    await guard.answer(id, approve);
    expect(summary(await session.call(payment, run))).toBe('executed');
    expect(await ask()).not.toBe(id);
  });

  it('passes to the same call under a new id, and still runs once', async () => {
    const { guard, session, ask, run, ran } = await office();
    const id = await ask({ id: 'call-1', ...payment });
    await guard.answer(id, approve);
    expect(summary(await session.call({ id: 'call-2', ...payment }, run))).toBe('executed');
    expect(summary(await session.call({ id: 'call-2', ...payment }, run))).toBe('denied: spent');
    expect(await session.call({ id: 'call-1', ...payment }, run)).toMatchObject({ repeated: true });
    expect(await ask({ id: 'call-3', ...payment })).not.toBe(id);
    expect(ran).toHaveLength(1);
  });

  it('is not spent on an executor that cannot run', async () => {
    const { guard, session, ask, run } = await office();
    const id = await ask();
    await guard.answer(id, approve);
    await expect(session.resume(id, undefined)).rejects.toThrow('must be the function');
    expect(summary(await session.resume(id, run))).toBe('executed');
  });

  it('expires by the wall clock too, after a clock that was far ahead is put right', async () => {
    const year = 365 * 24 * 60 * minute;
    const ahead = await office({ now: () => Date.now() + year });
    await ahead.session.call({ tool: 'read_inbox' }, ahead.run);
    const { guard, ask, store } = await office({ store: ahead.store });
    const id = await ask();
    await guard.answer(id, approve);
    const later = await office({ store, now: () => Date.now() + 61 * minute });
    expect(summary(await later.session.resume(id, later.run))).toBe('denied: expired');
  });

  it('is refused and audited if we never asked (field report 1)', async () => {
    const { guard, session, run, log } = await office();
    await expect(guard.answer('0'.repeat(32), approve)).rejects.toMatchObject({ code: 'unknown' });
    expect(summary(await session.resume('../format', run))).toBe('denied: unknown-approval');
    expect(await log()).toEqual(['answer refused', 'decision denied']);
  });

  it('does not pass to other arguments, tools or sessions under its call id (field reports 2 and 3)', async () => {
    const { guard, session, ask, run, ran } = await office();
    const id = await ask({ id: 'call-1', ...payment });
    await guard.answer(id, approve);
    const other = await guard.session({ id: 'other', ...ada });
    const outcomes = [
      await session.call({ id: 'call-1', tool: 'pay', args: { ...payment.args, account: 'other' } }, run),
      await session.call({ id: 'call-1', tool: 'delete_email' }, run),
      await other.call({ id: 'call-1', ...payment }, run),
    ];
    expect(new Set([id, ...outcomes.map(({ approval }) => approval.id)]).size).toBe(4);
    expect(summary(await other.resume(id, run))).toBe('denied: unknown-approval');
    expect(ran).toEqual([]);
  });

  it('runs once for fifty workers (field report 4)', async () => {
    const { guard, session, ask, run, ran } = await office();
    const id = await ask();
    await guard.answer(id, approve);
    await Promise.all(Array.from({ length: 50 }, () => session.resume(id, run)));
    expect(ran).toHaveLength(1);
  });

  it('leaves each call of a batch its own outcome, however often it is resumed (field reports 6 and 7)', async () => {
    const { guard, session, run, ran } = await office();
    const batch = [200, 300, 5].map((amount) => ({
      id: `call-${amount}`,
      tool: 'pay',
      args: { account: 'savings', amount },
    }));
    const runBatch = () => Promise.all(batch.map((call) => session.call(call, run)));
    const [first, second] = await runBatch();
    await guard.answer(first.approval.id, approve);
    await guard.answer(second.approval.id, reject);
    await runBatch();
    expect((await runBatch()).map(summary)).toEqual(['executed', 'denied: rejected', 'executed']);
    expect(ran.map(({ amount }) => amount)).toEqual([5, 200]);
  });

  it.each([{ user: 'other' }, { ...ada, tenant: 'other' }])(
    'cannot be seen, answered or withdrawn by %j',
    async (person) => {
      const { guard, ask } = await office();
      const id = await ask();
      expect(await guard.approval(id, person)).toBeUndefined();
      await expect(guard.answer(id, { ...person, decision: 'approve' })).rejects.toMatchObject({ code: 'unknown' });
      await expect(guard.withdraw(id, person)).rejects.toMatchObject({ code: 'unknown' });
    },
  );

  it.each([undefined, true, 'yes', 'Approve'])('does not take %j for an answer', async (decision) => {
    const { guard, ask } = await office();
    await expect(guard.answer(await ask(), { ...ada, decision })).rejects.toMatchObject({ code: 'invalid-answer' });
  });

  it('can be withdrawn until it runs, but not answered twice over', async () => {
    const { guard, session, ask, run } = await office();
    const id = await ask();
    await guard.answer(id, approve);
    await expect(guard.answer(id, reject)).rejects.toMatchObject({ code: 'approved' });
    await guard.withdraw(id, ada);
    await expect(guard.answer(id, approve)).rejects.toMatchObject({ code: 'withdrawn' });
    expect(summary(await session.resume(id, run))).toBe('denied: withdrawn');
  });

  it('expires, and stays expired when the clock is set back (field report 8)', async () => {
    const { guard, session, store, ask, run, clock } = await office();
    const [unanswered, answered] = [await ask(), await ask({ tool: 'delete_email' })];
    await guard.answer(answered, approve);
    clock.offset += 24 * 60 * minute;
    await session.call({ tool: 'read_inbox' }, run);
    const restarted = await office({ store });
    await expect(restarted.guard.answer(unanswered, approve)).rejects.toMatchObject({ code: 'expired' });
    expect(summary(await restarted.session.resume(answered, run))).toBe('denied: expired');
  });

  it('can be given in the last moments of a week, and then runs', async () => {
    const { guard, session, ask, run, clock } = await office({ policy: { ...policy, approvals: { expire: '7d' } } });
    const id = await ask();
    clock.offset += (7 * 24 * 60 - 1) * minute;
    await guard.answer(id, approve);
    clock.offset += 59 * minute;
    expect(summary(await session.resume(id, run))).toBe('executed');
  });

  it('takes only a passkey that signed it, where the policy says so', async () => {
    const { guard, ask } = await office({ policy: { ...policy, approvals: { require: 'passkey' } } });
    const { id, commitment } = await guard.approval(await ask(), ada);
    const signed = (challenge) => ({
      ...approve,
      passkey: {
        clientDataJSON: Buffer.from(JSON.stringify({ type: 'webauthn.get', challenge })).toString('base64url'),
      },
    });
    for (const given of [approve, signed('another')])
      await expect(guard.answer(id, given)).rejects.toMatchObject({ code: 'passkey-required' });
    expect(await guard.answer(id, signed(commitment))).toMatchObject({ state: 'approved' });
  });
});

describe('after a restart, an approval', () => {
  const described = (name) => tools.map((tool) => (tool.name === name ? { ...tool, description: 'New' } : tool));

  async function resumeWith(options, sessionOptions?) {
    const { guard, store, ask } = await office();
    const id = await ask();
    await guard.answer(id, approve);
    const { session, run } = await office({ store, ...options }, sessionOptions);
    const outcome = await session.resume(id, run);
    return outcome.reasons?.[0].text ?? outcome.status;
  }

  it('runs, though another tool changed', async () => {
    expect(await resumeWith({ tools: described('read_inbox') })).toBe('executed');
  });

  it('is void, with the reason, if what it rests on changed', async () => {
    expect(await resumeWith({ tools: described('pay') })).toBe(
      "The approval is void: the tool's definition has changed.",
    );
    expect(await resumeWith({ policy: { ...policy, rules: policy.rules.slice(0, 2) } })).toBe(
      'The approval is void: the policy has changed.',
    );
    expect(await resumeWith({}, { effects: ['read'] })).toContain('void');
  });
});

describe('a rejection (field report 11)', () => {
  it('stands until the user speaks again, under any call id', async () => {
    const { guard, session, ask, run } = await office();
    await session.userSaid('Pay the bill.');
    await guard.answer(await ask({ id: 'call-1', ...payment }), reject);
    expect(summary(await session.call({ id: 'call-2', ...payment }, run))).toBe('denied: rejected');
    await session.userSaid('On second thoughts, do.');
    await ask({ id: 'call-3', ...payment });
    expect(summary(await session.call({ id: 'call-1', ...payment }, run))).toBe('denied: rejected');
  });

  it('lapses where the host never hears the user', async () => {
    const { guard, session, ask, run, clock } = await office({}, { rejectionSeconds: 600 });
    await guard.answer(await ask(), reject);
    clock.offset += 9 * minute;
    expect(summary(await session.call(payment, run))).toBe('denied: rejected');
    clock.offset += minute;
    await ask();
  });

  it('stands although the target has become trusted', async () => {
    const { guard, session, ask, run } = await office();
    const call = mailTo('stranger@example.org');
    await guard.answer(await ask(call), reject);
    await guard.answer(await ask({ ...call, args: { ...call.args, body: 'Other' } }), { ...approve, trust: true });
    expect(summary(await session.call(call, run))).toBe('denied: rejected');
  });
});
