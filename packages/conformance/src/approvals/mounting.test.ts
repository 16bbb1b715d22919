import { Hono } from 'hono';
import { mount } from 'hono/mount';
import { expect, test } from 'vitest';
import { approvalsPage } from '@securetoolkit/approvals';
import { ada, office } from '../../test/approvals/office.js';

const origin = 'https://app.example.com';
const person = (request) => JSON.parse(request.headers.get('Person')) ?? Response.redirect(`${origin}/login`);
const as = (who, body = undefined) => ({
  headers: { Person: JSON.stringify(who), Origin: origin, 'Content-Type': 'application/json' },
  ...(body && { method: 'POST', body: JSON.stringify(body) }),
});

test.each([
  ['at the root', '', (page) => page],
  ['as a route', '/team/approvals', (page) => new Hono().route('/team/approvals', page)],
  ['where the base is taken off', '/approvals', (page) => new Hono().all('/approvals/*', mount(page.fetch))],
  ['where the base is left on', '/approvals', (page) => page],
])('mounted %s, every link works and the host decides who is signed in', async (_, base, host) => {
  const { guard, ask, stateOf } = await office();
  const question = await ask();
  const app = host(approvalsPage({ ledger: guard, url: `${origin}${base}/`, person }));

  const list = await (await app.request(origin + base, as(ada))).text();
  const links = [...list.matchAll(/(?:href|src)="([^"]+)"/g)].map(([, link]) => link);
  expect(links).toContain(`${base}/question/${question.id}`);
  for (const link of links) expect((await app.request(origin + link, as(ada))).status, link).toBe(200);
  expect((await app.request(origin + base)).headers.get('Location')).toBe(`${origin}/login`);
  expect((await app.request(`${origin}${base}/question/none`, as(ada))).status).toBe(404);

  await app.request(`${origin}${base}/question/${question.id}/answer`, as(ada, { decision: 'approve' }));
  expect(await stateOf(question)).toBe('approved');
});

test.each([[{ user: 'bob@example.com' }], [{ ...ada, tenant: 'other' }]])(
  'Ada and %j each see only their own',
  async (other) => {
    const { guard, ask } = await office();
    const page = approvalsPage({ ledger: guard, url: origin, person });
    const theirs = await ask(undefined, await guard.session({ id: 'chat', ...other }));
    const path = `${origin}/question/${theirs.id}`;

    for (const list of [origin, `${origin}/history`]) {
      expect(await (await page.request(list, as(other))).text()).toContain('send_email');
      expect(await (await page.request(list, as(ada))).text()).not.toContain('send_email');
    }
    for (const step of ['', '/state']) expect((await page.request(path + step, as(ada))).status).toBe(404);
    for (const step of ['/answer', '/withdraw', '/challenge']) {
      expect((await page.request(path + step, as(ada, { ...other, decision: 'approve' }))).status).toBe(404);
    }
    expect((await guard.approval(theirs.id, other)).state).toBe('pending');
  },
);

test('long lists come in pages that miss nothing', async () => {
  const { guard, ask } = await office();
  const page = approvalsPage({ ledger: guard, url: origin, person });
  const ids = [];
  for (let index = 0; index < 120; index += 1) ids.push((await ask({ to: `e${index}@evil.test` })).id);
  for (const path of ['/', '/history']) {
    const pages = [];
    for (const number of [1, 2, 3]) {
      const text = await (await page.request(`${origin}${path}?page=${number}`, as(ada))).text();
      pages.push([...text.matchAll(/href="\/question\/([^"]+)"/g)].map(([, id]) => id));
    }
    expect(pages.map(({ length }) => length)).toEqual([50, 50, 20]);
    expect(pages.flat().sort()).toEqual(ids.toSorted());
  }
});

test('an address that is not whole is refused', async () => {
  const { guard } = await office();
  expect(() => approvalsPage({ ledger: guard, url: '/approvals', person })).toThrow(/whole http or https address/);
});
