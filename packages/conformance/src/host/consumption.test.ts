import { memoryStore, type Store } from '@securetoolkit/guard';
import { describe, expect, test } from 'vitest';
import { approve, mailTo, office, payment, summary } from '../../../guard/test/office.js';

type Commit = Store['commit'];

/** A real store whose commits can be made to go wrong. */
function faultyStore() {
  const real = memoryStore();
  const fault: { commit?: (commit: Commit, ...change: Parameters<Commit>) => ReturnType<Commit> } = {};
  const commit: Commit = (change) => (fault.commit ?? ((pass) => pass(change)))(real.commit.bind(real), change);
  const bound = (member: unknown) => (typeof member === 'function' ? member.bind(real) : member);
  return { fault, store: new Proxy(real, { get: (_, key) => (key === 'commit' ? commit : bound(real[key])) }) };
}

function unavailable(): never {
  throw new Error('The store is down.');
}

test('an approval runs nothing until the host resumes the call', async () => {
  const { guard, session, ask, run, ran } = await office();
  const id = await ask();

  expect((await guard.answer(id, approve)).state).toBe('approved');
  expect(await session.review(payment)).toEqual({ status: 'ready' });
  expect(ran).toEqual([]);

  expect(summary(await session.resume(id, run))).toBe('executed');
  expect(ran).toEqual([payment.args]);
});

test('the tool starts only after a durable commit has answered', async () => {
  const { store, fault } = faultyStore();
  const { guard, session, ask } = await office({ store });
  const id = await ask();
  await guard.answer(id, approve);

  const events: string[] = [];
  fault.commit = async (commit, change) => {
    const conflict = await commit(change);
    await new Promise(setImmediate);
    events.push(change.durable ? 'durable commit' : 'commit');
    return conflict;
  };
  await session.resume(id, () => events.push('tool'));
  expect(events.slice(0, 2)).toEqual(['durable commit', 'tool']);
});

describe.each([
  ['is unavailable', unavailable],
  ['is made, but its answer is lost', async (commit, change) => unavailable(await commit(change))],
])('when the consumption %s', (_, goWrong) => {
  test('a confirmed call does not run, and runs at most once afterwards', async () => {
    const { store, fault } = faultyStore();
    const { guard, session, ask, run, ran } = await office({ store });
    const id = await ask();
    await guard.answer(id, approve);

    fault.commit = goWrong;
    expect(await session.resume(id, run)).toMatchObject({ status: 'failed', ran: false });
    expect(ran).toEqual([]);

    fault.commit = undefined;
    await session.resume(id, run);
    await session.resume(id, run);
    expect(ran.length).toBeLessThanOrEqual(1);
  });

  test('an allowed call does not run', async () => {
    const { store, fault } = faultyStore();
    const { session, run, ran } = await office({ store });

    fault.commit = goWrong;
    expect(await session.call(mailTo('bob@example.com'), run)).toMatchObject({ status: 'failed', ran: false });
    expect(ran).toEqual([]);
  });
});

test('one approval runs once, however many hosts resume it together', async () => {
  const first = await office();
  const second = await office({ store: first.store });
  const id = await first.ask();
  await first.guard.answer(id, approve);

  const hosts = [first, second, first, second, first, second];
  await Promise.all(hosts.map(({ session }) => session.resume(id, first.run)));
  expect(first.ran).toEqual([payment.args]);
});

test('an approval that was used does not cover the same call again', async () => {
  const { guard, session, ask, run, ran } = await office();
  const id = await ask();
  await guard.answer(id, approve);
  await session.resume(id, run);

  expect(await ask()).not.toBe(id);
  expect(ran).toHaveLength(1);
});
