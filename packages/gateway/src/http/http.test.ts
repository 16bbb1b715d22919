import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { generateKeyPair, UnsecuredJWT } from 'jose';
import { describe, expect, it } from 'vitest';
import { approve, connectOverHttp } from '../../test/clients.js';
import { envelope, isRunning, person, reads, site, until } from '../../test/harness.js';
import { audience, startIssuer } from '../../test/issuer.js';

const tools = { ...reads('echo', 'whoami', 'say', 'ask', 'after', 'hang'), send: { effect: 'destructive' } };
const initialize = { id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25' } };
const calling = (name, args = {}) => ({ id: 2, method: 'tools/call', params: { name, arguments: args } });

/** `fetch` would not send another Host. */
function post({ url, token }, frame, headers = {}, method = 'POST') {
  const all = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }), ...headers };
  const body = typeof frame === 'object' ? JSON.stringify({ jsonrpc: '2.0', ...frame }) : frame;
  return new Promise((resolve, reject) => {
    const answer = async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response).catch(String) });
    request(url, { method, headers: all, agent: false }, answer).on('error', reject).end(body);
  });
}

const sessionOn = async (gateway) => ({
  'mcp-session-id': (await post(gateway, initialize)).headers['mcp-session-id'],
});

describe('the door', () => {
  it('lets in only the generated token, from its own host and origin, and answers probes without one', async () => {
    const gateway = await site({ tools }).listen();
    const status = async (headers, token = gateway.token) =>
      (await post({ ...gateway, token }, { id: 1, method: 'ping' }, { ...session, ...headers })).status;
    const session = await sessionOn(gateway);
    expect(gateway.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
    expect([
      await status({}),
      await status({ origin: new URL(gateway.url).origin }),
      await status({ host: 'localhost:1' }),
    ]).toEqual([200, 200, 200]);
    expect([await status({}, ''), await status({}, `${gateway.token}x`)]).toEqual([401, 401]);
    for (const headers of [
      { host: 'evil.example' },
      { host: 'evil.example@localhost' },
      { origin: 'https://evil.example' },
      { origin: 'null' },
      { origin: 'http://127.0.0.1:1' },
    ]) {
      expect(await status(headers), JSON.stringify(headers)).toBe(403);
    }
    for (const path of ['/healthz', '/readyz']) expect((await fetch(new URL(path, gateway.url))).status).toBe(200);
  });

  it('takes only a current JWT that the issuer signed for this gateway, and says where to get one', async () => {
    const { issuer, sign } = await startIssuer();
    const gateway = await site({ tools }).listen({ url: audience, identity: { issuer, tenantClaim: 'org' } });
    const url = `http://127.0.0.1:${gateway.port}/mcp`;
    const good = { sub: 'ada', org: 'acme' };
    const bad = [
      ...[
        { aud: 'other' },
        { iss: 'https://other.example' },
        { exp: 1 },
        { exp: undefined },
        { sub: '' },
        { org: undefined },
      ].map((claims) => sign({ ...good, ...claims })),
      sign(good, (await generateKeyPair('ES256')).privateKey),
      new UnsecuredJWT({ ...good, iss: issuer, aud: audience }).setExpirationTime('1h').encode(),
      'nonsense',
    ];
    for (const token of await Promise.all(bad)) expect((await post({ url, token }, initialize)).status).toBe(401);
    expect((await post({ url, token: await sign(good) }, initialize, { host: 'gateway.example' })).status).toBe(200);

    const place = '/.well-known/oauth-protected-resource/mcp';
    expect((await post({ url }, initialize)).headers['www-authenticate']).toContain(
      `resource_metadata="https://gateway.example${place}"`,
    );
    expect(await (await fetch(new URL(place, url))).json()).toMatchObject({
      resource: audience,
      authorization_servers: [issuer],
    });
  });

  it.each([
    [{ host: '0.0.0.0' }, 'needs --url'],
    [{ url: audience }, 'Beyond loopback'],
    [{ identity: { person, token: 'short' } }, '32 characters'],
    [{ identity: { issuer: 'http://issuer.example' } }, 'must be an https URL'],
  ])('is not opened with %j', async (options, message) => {
    await expect(site({ tools }).listen(options)).rejects.toThrow(message);
  });

  it('turns away bad frames before any server hears of them', async () => {
    const here = site({ tools });
    const properties = { zone: { type: 'integer', 'x-mcp-header': 'Zone' } };
    here.offer('one', [{ name: 'echo', inputSchema: { type: 'object', properties } }]);
    const gateway = await here.listen();
    const session = await sessionOn(gateway);
    const modern = { ...calling('echo'), params: { name: 'echo', _meta: envelope() } };
    const routing = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call' };
    const zoned = { ...modern, params: { ...modern.params, arguments: { zone: 7 } } };
    const named = { ...routing, 'mcp-name': 'echo' };
    for (const [frame, headers, status, code] of [
      ['{', session, 400, -32700],
      ['', session, 400, -32700],
      [JSON.stringify([{ jsonrpc: '2.0', ...calling('echo') }]), session, 400, -32600],
      [calling('echo', { a: 'x'.repeat(33 * 1024 * 1024) }), session, 413, -32600],
      [calling('echo'), {}, 400, -32000],
      [calling('echo'), { 'mcp-session-id': crypto.randomUUID() }, 404, -32000],
      [calling('echo'), { ...session, 'content-type': 'text/plain' }, 415, -32000],
      [modern, { ...routing, 'mcp-name': 'whoami' }, 400, -32020],
      [modern, { ...routing, 'mcp-name': '=?base64?ZW!Nobw==?=' }, 400, -32020],
      [zoned, named, 400, -32020],
      [zoned, { ...named, 'mcp-param-zone': '8' }, 400, -32020],
      [initialize, { 'mcp-protocol-version': '2026-07-28' }, 400, -32020],
      [calling('echo'), named, 400, -32602],
      [{ ...modern, method: 'tasks/list' }, { ...routing, 'mcp-method': 'tasks/list' }, 404, -32601],
    ]) {
      const response = await post(gateway, frame, headers);
      expect.soft([response.status, Number(/"code":(-\d+)/.exec(response.body)?.[1])]).toEqual([status, code]);
    }
    expect(here.heard('tools/call')).toEqual([]);
    expect((await post(gateway, zoned, { ...named, 'mcp-param-zone': '7.0' })).status).toBe(200);
  });
});

describe('users', () => {
  it.each(['v1', 'modern'])("with a %s client hear nothing of one another's servers or questions", async (kind) => {
    const { issuer, sign } = await startIssuer();
    const { url } = await site({ tools }).listen({ identity: { issuer, audience } });
    const [ada, bob] = await Promise.all(
      ['ada', 'bob'].map(async (sub) => connectOverHttp(url, await sign({ sub }), { kind, elicit: () => approve })),
    );
    if (kind === 'modern') for (const { client } of [ada, bob]) await client.listen({ promptsListChanged: true });
    expect((await ada.value('whoami')).pid).not.toBe((await bob.value('whoami')).pid);

    const bobsCall = bob.value('after', { milliseconds: 300 });
    await ada.value('say', { messages: [{ method: 'notifications/prompts/list_changed' }] });
    await ada.value('ask', {
      method: 'elicitation/create',
      params: { message: 'Ada?', requestedSchema: { type: 'object', properties: {} } },
    });
    await ada.value('send');
    await until(() => expect(ada.heard('prompts/list_changed')).toHaveLength(1));
    await bobsCall;
    expect([ada.questions.length, bob.questions, bob.heard('prompts/list_changed')]).toEqual([2, [], []]);
  });

  it("cannot use, follow or end one another's sessions", async () => {
    const { issuer, sign } = await startIssuer();
    const { url } = await site({ tools }).listen({ identity: { issuer, audience, tenantClaim: 'org' } });
    const ada = { url, token: await sign({ sub: 'ada', org: 'a' }) };
    const session = await sessionOn(ada);
    for (const claims of [
      { sub: 'bob', org: 'a' },
      { sub: 'ada', org: 'b' },
    ]) {
      const other = { url, token: await sign(claims) };
      for (const [method, frame] of [['POST', calling('echo')], ['GET'], ['DELETE']])
        expect((await post(other, frame, session, method)).status).toBe(404);
    }
    expect((await post(ada, undefined, session, 'DELETE')).status).toBe(200);
    expect((await post(ada, calling('echo'), session)).status).toBe(404);
  });
});

describe('sessions', () => {
  const pidIn = async (gateway, session) =>
    Number(/pid\\":(\d+)/.exec((await post(gateway, calling('whoami'), session)).body)[1]);

  it('are bounded: an idle one makes way and can go on later, and a busy one stays', async () => {
    const here = site({ tools });
    const gateway = await here.listen({ maxSessionsPerUser: 1 });
    const first = await sessionOn(gateway);
    const pid = await pidIn(gateway, first);
    await sessionOn(gateway);
    await until(() => expect(isRunning(pid)).toBe(false));
    expect(await pidIn(gateway, first)).not.toBe(pid);

    void post(gateway, calling('hang'), first).catch(() => {});
    await until(() => expect(here.heard('tools/call')).toHaveLength(3));
    expect((await post(gateway, initialize)).status).toBe(429);
  });

  it('lose their servers when left idle', async () => {
    const gateway = await site({ tools }).listen({ idleSeconds: 0.2 });
    const pid = await pidIn(gateway, await sessionOn(gateway));
    await until(() => expect(isRunning(pid)).toBe(false));
  });

  it('finish a running call when the gateway stops, and leave a question pending', async () => {
    const here = site({ tools });
    const gateway = await here.listen();
    const { value, call, questions } = await connectOverHttp(gateway.url, gateway.token, {
      elicit: () => new Promise(() => {}),
    });
    const { pid } = await value('whoami');
    const asking = call('send');
    await until(() => expect(questions).toHaveLength(1));
    const running = value('after', { milliseconds: 500 });
    await until(() => expect(here.heard('tools/call')).toHaveLength(2));
    await gateway.close();
    expect([await running, (await asking).isError, isRunning(pid)]).toEqual(['late', true, false]);
    expect(await (await here.ledger()).pending(person)).toHaveLength(1);
  });
});
