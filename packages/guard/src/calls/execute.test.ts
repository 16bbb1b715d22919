import { setImmediate } from 'node:timers/promises';
import { memoryStore } from '@securetoolkit/guard';
import { expect, it, onTestFinished, vi } from 'vitest';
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
  return { ...(await office({ store })), settle: (error?) => held.shift()(error) };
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
  settle();
  await outcome;
  expect(await log()).toEqual(['consumption allowed', 'outcome executed']);
});

it('warns of an outcome that could not be recorded later', async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);
  onTestFinished(() => warn.mockRestore());
  const { session, run, settle } = await slowOffice();
  await session.call(mail, run, { recordLater: true });
  settle(new Error('disk full'));
  await setImmediate();
  expect(warn).toHaveBeenCalledWith('The outcome of send_email was not recorded: disk full', 'SecureToolKitWarning');
});
