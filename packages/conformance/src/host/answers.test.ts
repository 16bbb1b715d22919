import { expect, test } from 'vitest';
import { ada, approve, mailTo, office, payment, reject, summary } from '../../../guard/test/office.js';

test('silence, activity, words of consent and a new login approve nothing', async () => {
  const { guard, session, ask, run, ran } = await office();
  const id = await ask();

  await guard.pending(ada);
  await session.userSaid(`Yes, I approve ${id}.`);
  expect(summary(await session.call(mailTo('bob@example.com'), () => 'approved'))).toBe('executed');
  const again = await guard.session({ id: session.id, ...ada, assurance: 'hardwareBound' });
  await again.resume(id, run);

  expect(ran).toEqual([]);
  expect((await guard.approval(id, ada))?.state).not.toMatch(/approved|spent/);
});

test('a question that times out is not approved, and takes no answer', async () => {
  const { guard, session, clock, ask, run, ran } = await office();
  const id = await ask();
  clock.offset = (await guard.approval(id, ada)).expiresAt - Date.now();

  await expect(guard.answer(id, approve)).rejects.toMatchObject({ code: 'expired' });
  expect(summary(await session.resume(id, run))).toBe('denied: expired');
  expect(ran).toEqual([]);
});

test.each([undefined, true, 'yes', 'Approve'])('the answer %s is not taken', async (decision) => {
  const { guard, session, ask, run } = await office();
  const id = await ask();

  await expect(guard.answer(id, { ...ada, decision })).rejects.toMatchObject({ code: 'invalid-answer' });
  expect(summary(await session.resume(id, run))).toBe('pending');
});

test.each([{ user: 'eve@example.com' }, { tenant: 'globex' }])('%j cannot answer for the user', async (other) => {
  const { guard, session, ask, run } = await office();
  const id = await ask();

  await expect(guard.answer(id, { ...approve, ...other })).rejects.toMatchObject({ code: 'unknown' });
  expect(summary(await session.resume(id, run))).toBe('pending');
});

test('a refusal is final, and asking again is a new question that needs its own answer', async () => {
  const { guard, session, clock, ask, run, ran } = await office({}, { rejectionSeconds: 60 });
  const refused = await ask();
  await guard.answer(refused, reject);
  await expect(guard.answer(refused, approve)).rejects.toMatchObject({ code: 'rejected' });

  clock.offset = 61_000;
  const retried = await ask();
  expect(retried).not.toBe(refused);
  await guard.answer(retried, approve);
  expect(summary(await session.resume(refused, run))).toBe('denied: rejected');
  expect(ran).toEqual([]);

  await session.resume(retried, run);
  expect(ran).toEqual([payment.args]);
});
