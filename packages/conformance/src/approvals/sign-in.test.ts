import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { office, signIn } from '../../test/approvals/office.js';

const approve = { decision: 'approve' };

async function waiting(options = {}) {
  const place = await office();
  const server = await place.serve();
  const question = await place.ask();
  const link = server.link(options);
  return { ...place, server, question, link, client: await signIn(link), path: `/question/${question.id}` };
}

test("the port, the path and a question's id show nothing and approve nothing", async () => {
  const { client, path, question, stateOf } = await waiting();
  for (const url of [
    new URL('/', client.base),
    client.base,
    client.base + path,
    `${client.base}/history?key=${question.id}`,
  ]) {
    const response = await fetch(url);
    expect(response.status).toBe(401);
    expect(await response.text()).not.toMatch(new RegExp(`evil|${new URL(client.base).pathname}`));
  }
  expect((await client.post(`${path}/answer`, approve, { Cookie: `securetoolkit=${question.id}` })).status).toBe(401);
  expect(await stateOf(question)).toBe('pending');
});

test('a link works once, for a cookie that neither scripts nor other local servers get', async () => {
  const { client, link } = await waiting();
  expect(client.entry.headers.get('Location')).toBe(client.base);
  expect(client.entry.headers.get('Set-Cookie')).toMatch(/; Path=\/[\w-]{16}; HttpOnly; SameSite=Lax$/);
  expect(await (await fetch(link)).text()).toMatch(/already been used/);
  expect((await fetch(link, { headers: { Cookie: client.Cookie } })).status).toBe(200);
});

test('links, the leave to enrol and cookies all expire', async () => {
  const { server, client } = await waiting({ mayEnrol: true });
  const unused = server.link();
  expect((await client.post('/passkeys/begin')).status).toBe(200);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 10 * 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect((await fetch(unused, { redirect: 'manual' })).status).toBe(401);
  expect((await client.post('/passkeys/begin')).status).toBe(403);
  vi.setSystemTime(Date.now() + 12 * 3_600_000);
  expect((await client.get('')).status).toBe(401);
});

test('a link that an agent may have seen can reject, but not approve', async () => {
  const { client, path } = await waiting({ passkeyOnly: true });
  expect((await client.post(`${path}/answer`, approve)).status).toBe(403);
  expect(await (await client.post(`${path}/answer`, { decision: 'reject' })).json()).toEqual({ state: 'rejected' });
});

test('with a good cookie, a request from elsewhere or a bad one still changes nothing', async () => {
  const { client, path, question, stateOf } = await waiting();
  const foreign = [
    { Origin: 'https://evil.test' },
    { Origin: 'http://localhost:1' },
    { Origin: 'null' },
    { Origin: '' },
  ];
  for (const headers of [...foreign, { 'Content-Type': 'text/plain' }]) {
    expect((await client.post(`${path}/answer`, approve, headers)).status).toBe(403);
  }
  for (const body of [
    '{',
    {},
    { decision: 'yes' },
    { ...approve, trust: 'no' },
    { ...approve, more: 'a'.repeat(70_000) },
  ]) {
    expect((await client.post(`${path}/answer`, body)).status).toBe(400);
  }
  expect((await client.get(`${path}/answer?decision=approve`)).status).toBe(404);
  expect(await stateOf(question)).toBe('pending');
  expect((await client.post(`${path}/answer`, approve)).status).toBe(200);
});

test('a body of unstated length is read, up to the same limit', async () => {
  const { client, path } = await waiting();
  const headers = { Cookie: client.Cookie, Origin: new URL(client.base).origin, 'Content-Type': 'application/json' };
  const statusFor = async (bytes) => {
    const body = new Blob([JSON.stringify(approve).padEnd(bytes)]).stream();
    return (await fetch(`${client.base}${path}/answer`, { method: 'POST', headers, body, duplex: 'half' })).status;
  };
  expect([await statusFor(65_537), await statusFor(65_536)]).toEqual([400, 200]);
});

test('another Host is refused', async () => {
  const { client } = await waiting();
  const headers = { Cookie: client.Cookie, Host: 'evil.test', 'X-Forwarded-Host': new URL(client.base).host };
  const [response] = await once(get(client.base, { headers }), 'response');
  expect(response.resume().statusCode).toBe(403);
});

test('no response can be framed, cached or made to load anything from outside', async () => {
  const { client } = await waiting();
  for (const { headers } of [
    client.entry,
    await client.get(''),
    await client.get('/question/none'),
    await fetch(client.base),
  ]) {
    expect(headers.get('Content-Security-Policy')).toMatch(
      /^default-src 'none'; script-src 'self'; .*frame-ancestors 'none'$/,
    );
    expect([headers.get('X-Frame-Options'), headers.get('Cache-Control')]).toEqual(['DENY', 'no-store']);
  }
});
