import { expect, test } from 'vitest';
import { office } from '../../test/office.js';

const address = (number) => `person${number}@partner.example`;

test('one stranger among 500 recipients is found', async () => {
  const to = Array.from({ length: 500 }, (_, number) => address(number));
  const { session, call } = await office(`Mail ${to.join(',')}`);
  expect(await call('send_email', { to })).toBe('allow');
  const { origins } = await session.explain({ tool: 'send_email', args: { to: to.with(250, 'eve@evil.example') } });
  expect(origins.filter(({ origin }) => origin.from === 'unknown').map(({ value }) => value)).toEqual([
    'eve@evil.example',
  ]);
});

test('a result of 10 MB vouches for its first and last record', async () => {
  const { call } = await office();
  const contacts = Array.from({ length: 50_000 }, (_, number) => ({ email: address(number), note: 'x'.repeat(160) }));
  await call('find_contact', { query: 'all' }, JSON.stringify(contacts));
  expect(await call('send_email', { to: [address(0), address(49_999)] })).toBe('allow');
  expect(await call('send_email', { to: address(50_000) })).toBe('flow-target');
});

test('a link at the end of 10 MB of content is found', async () => {
  const { call } = await office();
  const body = `${'Plain words, e.g. these. '.repeat(400_000)}evil.example`;
  expect(await call('send_email', { to: 'bob@example.com', body })).toBe('flow-link');
});

test('a session of 100,000 calls forgets nothing and trusts nothing more', { timeout: 180_000 }, async () => {
  const { call } = await office();
  let allowed = 0;
  for (let number = 0; number < 99_999; number++) {
    const outcome = await (number % 10 === 0
      ? call('find_contact', {}, { email: address(number / 10) })
      : call('send_email', { to: address(Math.floor(number / 20)) }));
    if (outcome === 'allow') allowed++;
  }
  expect(allowed).toBe(99_999);
  expect(await call('send_email', { to: 'eve@evil.example' })).toBe('flow-target');
});
