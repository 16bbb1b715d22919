import { setImmediate } from 'node:timers/promises';
import { memoryStore } from '@securetoolkit/guard';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { mailTo, office } from '../../test/office.js';

/** An office whose store holds back each outcome until `settle` is called. */
async function slowOffice() {
  const store = memoryStore();
  const commit = store.commit.bind(store);
  const held = [];
  store.commit = (change) =>
    change.events.some(({ body }) => body.includes('"event":"outcome"'))
      ? new Promise((resolve, reject) => held.push((error) => (error ? reject(error) : resolve(commit(change)))))
      : commit(change);
  const settle = async (error?) => (await vi.waitUntil(() => held.shift(), { interval: 1 }))(error);
  return { ...(await office({ store })), settle };
}

const statusSoon = (outcome) => Promise.race([outcome.then(({ status }) => status), setImmediate('waiting')]);
const mail = mailTo('bob@example.com');

it.each([
  ['by default', mail, {}, 'waiting'],
  ['with recordLater', mail, { recordLater: true }, 'executed'],
  ['with recordLater, if a repeat may come for its result', { ...mail, id: 'c1' }, { recordLater: true }, 'waiting'],
])('a call whose outcome is being recorded: %s', async (_, call, options, status) => {
  const { session, run, settle, log } = await slowOffice();
  const outcome = session.call(call, run, options);
  expect(await statusSoon(outcome)).toBe(status);
  await settle();
  await outcome;
  expect(await log()).toEqual(['consumption allowed', 'outcome executed']);
});

it('warns of an outcome that could not be recorded later', async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);
  onTestFinished(() => warn.mockRestore());
  const { session, run, settle } = await slowOffice();
  await session.call(mail, run, { recordLater: true });
  await settle(new Error('disk full'));
  await setImmediate();
  expect(warn).toHaveBeenCalledWith('The outcome of send_email was not recorded: disk full', 'SecureToolKitWarning');
});

describe('an outcome that is recorded later', () => {
  const pair = ['consumption allowed', 'outcome executed'];

  beforeEach(() => void vi.useFakeTimers({ toFake: ['setImmediate'] }));
  afterEach(() => void vi.useRealTimers());

  it('is written when the turn of the event loop ends, each time', async () => {
    const { session, run, log } = await office();
    for (const before of [[], pair]) {
      await session.call(mail, run, { recordLater: true });
      expect(await log()).toEqual([...before, 'consumption allowed']);
      vi.runAllTimers();
      expect(await log()).toEqual([...before, ...pair]);
    }
  });

  it('goes ahead of the next write', async () => {
    const { session, run, log } = await office();
    await session.call(mail, run, { recordLater: true });
    await session.call(mail, run);
    vi.runAllTimers();
    expect(await log()).toEqual([...pair, ...pair]);
  });

  it('is written when the guard closes', async () => {
    const { guard, session, run, log } = await office();
    await session.call(mail, run, { recordLater: true });
    await guard.close();
    expect(await log()).toEqual(pair);
  });

  it('is written if the call ends while the guard waits to close', async () => {
    const [store, purging] = [memoryStore(), Promise.withResolvers<undefined>()];
    store.purge = () => purging.promise;
    const { guard, session, run, log } = await office({ store });
    const closing = guard.close();
    await session.call(mail, run, { recordLater: true });
    purging.resolve(undefined);
    await closing;
    expect(await log()).toEqual(pair);
  });
});

it('gives a tool its arguments as canonical text too', async () => {
  const { session } = await office();
  const args = ' { "to": "bob@example.com", "body": "\\u0048i" }';
  expect(await session.call({ tool: 'send_email', args }, (_, { argumentsText }) => argumentsText)).toMatchObject({
    result: '{"body":"Hi","to":"bob@example.com"}',
  });
});
