import { serveLocally } from '@securetoolkit/approvals';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ada, approve, mailTo, office, payment, summary } from '../../../guard/test/office.js';
import { signIn } from '../../test/approvals/office.js';

const minute = 60_000;
const [hour, day] = [60 * minute, 24 * 60 * minute];

type Office = Awaited<ReturnType<typeof office>>;
/** Makes something that lasts, and gives a function that says whether it is still there. */
type Lasting = (place: Office) => Promise<() => Promise<boolean>>;

test.each<[string, number, Lasting]>([
  [
    'an open question',
    day,
    async ({ guard, ask }) => (await ask(), async () => (await guard.pending(ada)).length === 1),
  ],
  [
    'an approval',
    hour,
    async ({ guard, session, ask, run }) => {
      const { id } = await guard.answer(await ask(), approve);
      return async () => summary(await session.resume(id, run)) === 'executed';
    },
  ],
  [
    'the record of a question',
    2 * day,
    async ({ guard, ask }) => {
      const id = await ask();
      return async () => (await guard.approval(id, ada)) !== undefined;
    },
  ],
  [
    'the result of a call with an id',
    day,
    async ({ session, run }) => {
      const call = () => session.call({ id: 'one', tool: 'read_inbox' }, run);
      await call();
      return async () => (await call()).repeated;
    },
  ],
  [
    'the result of an approved call with an id',
    hour + day,
    async ({ guard, session, ask, run }) => {
      const call = { id: 'one', ...payment };
      await guard.answer(await ask(call), approve);
      await session.call(call, run);
      return async () => (await session.call(call, run)).repeated === true;
    },
  ],
  [
    'evidence',
    30 * day,
    async ({ store, session, run }) => {
      await session.userSaid('Write to bob@example.org');
      return async () => {
        const { session: reopened } = await office({ store });
        return summary(await reopened.call(mailTo('bob@example.org'), run)) === 'executed';
      };
    },
  ],
  [
    "a session's marks",
    400 * day,
    async ({ guard, session, run }) => {
      await session.call({ tool: 'get_passport' }, run);
      return async () => (await guard.marks(ada)).length === 1;
    },
  ],
])('%s lasts its time and no longer', async (_, lifetime, make) => {
  async function isThereAfter(offset: number) {
    const place = await office();
    const isThere = await make(place);
    place.clock.offset = offset;
    await place.store.purge(Date.now() + offset);
    return isThere();
  }
  expect([await isThereAfter(lifetime - minute), await isThereAfter(lifetime + minute)]).toEqual([true, false]);
});

test('a link lasts for 10 minutes, and a sign-in for 12 hours', async () => {
  const server = await serveLocally({ ledger: (await office()).guard, person: ada });
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => (vi.useRealTimers(), server.close()));
  const start = Date.now();
  const [client, early, late] = [await signIn(server.link()), server.link(), server.link()];
  const statusAt = async (time: number, request: () => Promise<Response>) => (
    vi.setSystemTime(start + time),
    (await request()).status
  );
  expect(await statusAt(10 * minute - 1, () => fetch(early, { redirect: 'manual' }))).toBe(303);
  expect(await statusAt(10 * minute, () => fetch(late, { redirect: 'manual' }))).toBe(401);
  expect(await statusAt(12 * hour - 1, () => client.get(''))).toBe(200);
  expect(await statusAt(12 * hour, () => client.get(''))).toBe(401);
});
