import { expect, test, vi } from 'vitest';
import { office, reject, summary } from '../../test/office.js';

const deletion = (id: number) => ({ tool: 'delete_email', args: { id: String(id) } });
const refused = 'denied: too-many-questions';

test('a person has at most 20,000 open questions, over all sessions and replicas', async () => {
  const { guard, store, session, clock, ask, run } = await office();
  const other = await office({ store, now: () => Date.now() + clock.offset }, { id: 'other' });
  const attempt = async (id: number, from = session) => summary(await from.call(deletion(id), run));
  const list = vi.spyOn(store, 'list');
  const counts = () => list.mock.calls.filter(([prefix, after]) => prefix.startsWith('question/') && !after).length;

  const first = await ask(deletion(0));
  for (let id = 1; id < 19_999; id++) await ask(deletion(id));
  expect(counts()).toBe(0);
  list.mockClear();
  const raced = await Promise.all([attempt(-1), attempt(-2, other.session)]);
  expect(raced.sort()).toEqual([refused, 'pending']);

  expect(await session.call(deletion(-3), run)).toMatchObject({ message: expect.stringContaining('tell the user') });
  expect(counts()).toBe(1);
  expect(await attempt(0)).toBe('pending');
  expect(summary(await session.call({ tool: 'read_inbox' }, run))).toBe('executed');
  expect(await attempt(0, await guard.session({ id: 'chat', user: 'bob' }))).toBe('pending');

  await guard.answer(first, reject);
  clock.offset += 20_000;
  expect([await attempt(-3), await attempt(-4)]).toEqual(['pending', refused]);
  clock.offset += 24 * 3_600_000;
  expect([await attempt(-4), await attempt(-5)]).toEqual(['pending', 'pending']);
});
