import { describe, expect, it } from 'vitest';
import { ada, approve, mailTo, office, summary } from '../../test/office.js';

const stranger = mailTo('stranger@example.org');
const colleague = mailTo('colleague@example.com');
const complete = { coverage: 'complete' };

describe('a session', () => {
  it('is influenced from the start, unless the host reports all that the model reads', async () => {
    const [partial, reported] = [await office(), await office({}, complete)];
    expect(summary(await partial.session.call(stranger, partial.run))).toBe('pending');
    expect(summary(await reported.session.call(stranger, reported.run))).toBe('executed');
  });

  it("is not influenced by another's reading (field report 15)", async () => {
    const { guard, session, run } = await office({}, complete);
    await session.call({ tool: 'read_inbox' }, run);
    expect(summary(await session.call(stranger, run))).toBe('pending');
    for (const other of [{ id: 'other' }, { user: 'other' }, { tenant: 'other' }]) {
      const fresh = await guard.session({ id: 'chat', ...ada, ...complete, ...other });
      expect(summary(await fresh.call(stranger, run))).toBe('executed');
    }
  });

  it('stays influenced if it was ever used with partial coverage', async () => {
    const { guard, session, run } = await office();
    await session.call({ tool: 'search_contacts' }, run);
    const reopened = await guard.session({ id: 'chat', ...ada, ...complete });
    expect(summary(await reopened.call(stranger, run))).toBe('pending');
  });

  it('is marked before a tool starts, and on every replica', async () => {
    const first = await office({}, complete);
    const second = await office({ store: first.store }, complete);
    const read = await first.session.call({ tool: 'read_inbox' }, () => second.session.call(stranger, second.run));
    expect(summary(read.result)).toBe('pending');
  });

  it('shares evidence between replicas', async () => {
    const first = await office();
    const second = await office({ store: first.store });
    await first.session.call({ tool: 'search_contacts' }, () => ({ email: 'friend@example.org' }));
    await second.session.userSaid('Write to typed@example.org');
    expect(summary(await second.session.call(mailTo('friend@example.org'), second.run))).toBe('executed');
    expect(summary(await first.session.call(mailTo('typed@example.org'), first.run))).toBe('executed');
  });

  it('trusts a target only when the person chose to (field report 12)', async () => {
    const { guard, session, ask, run } = await office();
    const again = (body) => ({ ...stranger, args: { ...stranger.args, body } });
    await guard.answer(await ask(again('1')), approve);
    await guard.answer(await ask(again('2')), { ...approve, trust: true });
    expect(summary(await session.call(again('3'), run))).toBe('executed');
  });

  it('takes trust back with a withdrawn approval', async () => {
    const { guard, session, ask, run } = await office();
    const id = await ask(stranger);
    await guard.answer(id, { ...approve, trust: true });
    expect((await session.explain(stranger)).outcome).toBe('allow');
    await guard.withdraw(id, ada);
    expect(summary(await session.call({ id: 'other', ...stranger }, run))).toBe('pending');
  });

  it('is listed once it has evidence alone', async () => {
    const { guard, session } = await office();
    await session.userSaid('Write to stranger@example.org');
    expect(await guard.marks(ada)).toMatchObject([{ id: 'chat', evidence: 1 }]);
  });

  it('takes any number of sources', async () => {
    const { guard, session, run } = await office({}, complete);
    for (let index = 0; index < 200; index++) await session.modelRead(`page ${index}`);
    expect(summary(await session.call(colleague, run))).toBe('executed');
    expect((await guard.marks(ada))[0].influences).toHaveLength(33);
  });

  it('forgets its marks and its evidence at a reset', async () => {
    const { guard, session, run } = await office();
    await session.userSaid('Write to stranger@example.org');
    await session.call({ tool: 'get_passport' }, run);
    expect(await guard.marks(ada)).toMatchObject([{ id: 'chat', private: true, evidence: 1 }]);
    expect(await guard.resetMarks('chat', ada)).toBe(true);
    expect(summary(await session.call(stranger, run))).toBe('pending');
    expect(summary(await session.call(colleague, run))).toBe('executed');
  });

  it.each([
    { user: '' },
    { user: undefined },
    { id: undefined },
    { coverage: 'full' },
    { effect: ['read'] },
    { tools: 'pay' },
    { resources: ['No good'] },
  ])('is not opened with %j', async (options) => {
    await expect(office({}, options)).rejects.toMatchObject({ name: 'InputError' });
  });
});

describe('a lineage', () => {
  it('passes on a private mark for twelve hours after its session closed', async () => {
    const { guard, session, run, clock } = await office({}, { lineage: 'desk' });
    const sendFrom = async (id) =>
      summary(await (await guard.session({ id, ...ada, lineage: 'desk' })).call({ ...colleague, id }, run));
    await session.call({ tool: 'get_passport' }, run);
    clock.offset += 20 * 3_600_000;
    await session.close();
    clock.offset += 11 * 3_600_000;
    expect(await sendFrom('second')).toBe('pending');
    clock.offset += 3_600_000;
    expect(await sendFrom('third')).toBe('executed');
  });

  it('lets a later session run an approved call', async () => {
    const { guard, ask, run } = await office({}, { lineage: 'desk' });
    await guard.answer(await ask(stranger), approve);
    const later = await guard.session({ id: 'later', ...ada, lineage: 'desk' });
    expect(summary(await later.call(stranger, run))).toBe('executed');
  });
});
