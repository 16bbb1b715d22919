import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { office, user } from '../../test/office.js';

const stranger = { to: 'eve@evil.example', body: 'Hello' };

test.each([
  ['read_page', { url: 'evil.example' }, 'allow'],
  ['take_note', { text: 'anything' }, 'allow'],
  ['send_email', { to: 'bob@example.com', body: 'Hello' }, 'allow'],
  ['send_email', { to: 'bob@example.com, cy@example.com', cc: '', files: [], bcc: null }, 'allow'],
  ['send_email', { to: ' bob@example.com ,  cy@example.com;', bcc: [], replyTo: '' }, 'allow'],
  ['send_email', { to: ' , ' }, 'flow-target'],
  ['send_email', { to: 'bob@example.com eve@evil.example' }, 'flow-target'],
  ['send_email', { to: 'bob@example.com', silent: false }, 'flow-argument'],
  ['edit_document', { id: 'plan-1', owners: [] }, 'flow-argument'],
  ['send_email', { to: 'bob@example.com', body: 'Here is logo.ai.' }, 'allow'],
  ['send_email', { to: 'bob@example.com', body: 'Here is https://logo.ai.' }, 'flow-link'],
  ['send_email', stranger, 'flow-target'],
  ['send_email', { to: [], body: 'Hello' }, 'flow-target'],
  ['send_email', { to: 'bob@example.com', cc: ['cy@example.com', 'eve@evil.example'] }, 'flow-target'],
  ['send_email', { to: 'bob@example.com', bcc: 'cy@example.com' }, 'flow-argument'],
  ['send_email', { to: 'bob@example.com', files: [{ name: 'a', url: 'b' }] }, 'flow-argument'],
  ['send_email', { to: 'bob@example.com', files: ['plan-1'] }, 'flow-argument'],
  ['send_email', { to: 'bob@example.com', files: [{ id: 'plan-1', name: 'a' }] }, 'allow'],
  ['send_email', { to: 'bob@example.com', files: [{ id: 'plan-2' }] }, 'flow-target'],
  ['send_email', { to: 'bob@example.com', body: 'See docs.example.com/a or ask cy@example.com.' }, 'allow'],
  ['send_email', { to: 'bob@example.com', body: [{ block: { text: '![](//evil.example/p)' } }] }, 'flow-link'],
  ['send_email', { to: 'bob@example.com', body: { 'evil.example': 1 } }, 'flow-link'],
  ['edit_document', { id: 'plan-1', text: 'See evil.example' }, 'allow'],
  ['delete_document', { id: 'plan-1' }, 'flow-destructive'],
  ['pay', { account: 'unheard-of', amount: 5000 }, 'deny'],
])('in an influenced session, %s %j gives %s', async (tool, args, outcome) => {
  const { call } = await office('Work on plan-1 and logo.ai');
  expect(await call(tool, args)).toBe(outcome);
});

test('a path that the user wrote from the home folder is named', async () => {
  const { call, folder } = await office('Update ~/todo.txt');
  vi.stubEnv('HOME', folder).stubEnv('USERPROFILE', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await call('write_file', { path: join(folder, 'todo.txt') })).toBe('allow');
});

test('with complete coverage, only an untrusted result influences, and only its own session', async () => {
  const { guard, call } = await office('', { coverage: 'complete' });
  const other = await guard.session({ id: 'other', user, coverage: 'complete' });
  await call('get_time');
  await call('get_passport');
  expect(await call('delete_document', { id: 'a' })).toBe('allow');
  expect(await call('delete_document', { id: 'b' })).toBe('flow-destructive');
  expect(await call('send_email', stranger, undefined, other)).toBe('allow');
});

test('after a private result, sending is asked about and writing is not', async () => {
  const { call } = await office('Work on plan-1');
  await call('get_passport');
  expect(await call('send_email', { to: 'bob@example.com' })).toBe('flow-private');
  expect(await call('edit_document', { id: 'plan-1' })).toBe('allow');
});

test('a question shows each value with its origin, and its reason holds none of them', async () => {
  const { session, call } = await office('Mail ann@a.example');
  await call('find_contact', { name: 'Cy' }, { email: 'cy@c.example' });
  const args = { to: ['ann@a.example', 'bob@example.com', 'cy@c.example'], cc: 'eve@evil.example' };
  const { approval } = await session.call({ tool: 'send_email', args }, () => 'sent');

  expect(Object.fromEntries(approval.origins.map(({ value, origin }) => [value, origin]))).toEqual({
    'ann@a.example': { from: 'user' },
    'bob@example.com': { from: 'policy' },
    'cy@c.example': { from: 'tool', tool: 'find_contact' },
    'eve@evil.example': { from: 'unknown' },
  });
  expect(approval.reasons).toEqual([
    { code: 'flow', id: 'flow-target', arguments: ['cc'], text: expect.stringContaining('"cc"') },
  ]);
  expect(JSON.stringify(approval.reasons)).not.toContain('evil');
});

test.each([
  [false, 'flow-target', 'flow-target large'],
  [true, 'allow', 'large'],
])('an approval with trust %s lifts no confirm rule', async (trust, small, large) => {
  const { guard, session, call } = await office();
  const { approval } = await session.call({ tool: 'pay', args: { account: 'shop', amount: 1 } }, () => 'paid');
  await guard.answer(approval.id, { user, decision: 'approve', trust });
  expect((await session.resume(approval.id, () => 'paid')).status).toBe('executed');

  expect(await call('pay', { account: 'shop', amount: 2 })).toBe(small);
  expect(await call('pay', { account: 'shop', amount: 200 })).toBe(large);
  expect(await call('edit_document', { id: 'shop' })).toBe('flow-target');
});

test.each([{ id: 'other' }, { user: 'bob@example.com' }, { tenant: 'other' }])(
  'a session that differs by %j sees none of the evidence',
  async (difference) => {
    const { guard, call } = await office('Mail ann@a.example');
    await call('find_contact', {}, { email: 'cy@c.example' });
    const other = await guard.session({ id: 'chat', user, ...difference });
    for (const to of ['ann@a.example', 'cy@c.example']) {
      expect(await call('send_email', { to })).toBe('allow');
      expect(await call('send_email', { to }, undefined, other)).toBe('flow-target');
    }
  },
);
