import { describe, expect, it, onTestFinished } from 'vitest';
import { connectOverHttp } from '../../test/clients.js';
import { envelope, reads, sdkServer, site, until } from '../../test/harness.js';
import { serveOverHttp, toolNames } from '../../test/sdk-server.js';

const answering = {
  elicit: () => ({ action: 'accept', content: { username: 'ada' } }),
  sample: ({ messages }) => ({ role: 'assistant', model: 'm', content: messages[0].content }),
  roots: ['file:///work'],
};

async function serverOver(transport, era) {
  if (transport === 'stdio') return sdkServer(era);
  const server = await serveOverHttp(era);
  onTestFinished(server.close);
  return { url: server.url };
}

describe.each([
  ['v1', 'stdio', 'legacy', 'stdio'],
  ['v1', 'stdio', 'modern', 'stdio'],
  ['v2', 'stdio', 'modern', 'http'],
  ['modern', 'stdio', 'legacy', 'stdio'],
  ['modern', 'stdio', 'modern', 'stdio'],
  ['v1', 'http', 'legacy', 'http'],
  ['v2', 'http', 'modern', 'http'],
  ['modern', 'http', 'legacy', 'http'],
  ['modern', 'http', 'modern', 'http'],
])('a %s client on %s, and a %s server on %s', (kind, front, era, back) => {
  it('exchange everything faithfully', async () => {
    const here = site({ servers: { fixture: await serverOver(back, era) }, tools: reads(...toolNames) });
    const setup = { kind, ...answering };
    const http = front === 'http' ? await here.listen() : undefined;
    const {
      client,
      call,
      value,
      heard,
      questions,
      toolNames: listed,
    } = await (http ? connectOverHttp(http.url, http.token, setup) : here.connect(setup));
    const modern = kind === 'modern';

    expect(client.getInstructions()).toBe('Use it well.');
    expect(await listed()).toEqual(toolNames.filter((name) => name !== 'grown'));
    expect((await call('test_image_content')).content).toEqual([
      { type: 'image', mimeType: 'image/png', data: 'iVBORw0KGgo=' },
    ]);
    expect(await call('structured', {}, {}, { trace: 't1' })).toMatchObject({
      content: [],
      structuredContent: { sum: 3 },
      _meta: { heard: 't1' },
    });
    expect(await call('test_error_handling')).toMatchObject({ isError: true, content: [{ text: '"It failed."' }] });
    await expect(call('refuse')).rejects.toMatchObject({ code: -32050, data: { left: 0 } });
    expect(await value('routed', { region: 'Zürich' })).toEqual({ region: 'Zürich' });

    // The SDK's own handler drops a notification that comes in the same read as the result.
    client.removeNotificationHandler('notifications/progress');
    await call('test_tool_with_progress', {}, {}, { progressToken: 'mine' });
    const steps = [0, 50, 100].map((progress) => ({ progressToken: 'mine', progress, total: 100 }));
    await until(() => expect(heard('progress').map(({ params }) => params)).toEqual(steps));

    if (!modern) await client.setLoggingLevel('warning');
    await call(
      'test_tool_with_logging',
      {},
      {},
      modern ? { 'io.modelcontextprotocol/logLevel': 'warning' } : undefined,
    );
    await until(() => expect(heard('message').map(({ params }) => params.data)).toEqual(['at 50', 'at 100']));

    expect(await value('test_elicitation', { message: 'Who?' })).toEqual({
      action: 'accept',
      content: { username: 'ada' },
    });
    expect(questions).toMatchObject([{ message: expect.stringMatching(/^The server "fixture" asks.*\n> Who\?$/) }]);
    expect(await value('test_sampling', { prompt: 'Hello' })).toMatchObject({ model: 'm', content: { text: 'Hello' } });
    expect(await value('roots')).toEqual({ roots: [{ uri: 'file:///work' }] });

    const stop = new AbortController();
    const waiting = call('wait', {}, { signal: stop.signal }).catch(() => 'gave up');
    await until(async () => expect(await value('waits')).toEqual(['started']));
    stop.abort();
    expect(await waiting).toBe('gave up');
    await until(async () => expect(await value('waits')).toEqual(['started', 'cancelled']));

    const first = await client.listResources();
    const rest =
      first.nextCursor === undefined ? [] : (await client.listResources({ cursor: first.nextCursor })).resources;
    expect([...first.resources, ...rest].map(({ name }) => name)).toEqual([
      'static-text',
      'static-binary',
      'watched-resource',
    ]);
    expect((await client.readResource({ uri: 'test://template/7/data' })).contents).toMatchObject([
      { text: 'test://template/7/data' },
    ]);
    const prompt = { name: 'test_prompt_with_arguments', arguments: { arg1: 'a', arg2: 'b' } };
    expect((await client.getPrompt(prompt)).messages).toMatchObject([{ content: { text: 'a and b' } }]);
    const completing = {
      ref: { type: 'ref/prompt', name: 'test_prompt_with_image' },
      argument: { name: 'arg1', value: 'Par' },
    };
    expect((await client.complete(completing)).completion.values).toEqual(['Paris']);

    const uri = 'test://watched-resource';
    if (modern) await client.listen({ toolsListChanged: true, promptsListChanged: true, resourceSubscriptions: [uri] });
    else await client.subscribeResource({ uri });
    await call('grow');
    await until(() =>
      expect(
        ['tools/list_changed', 'prompts/list_changed', 'resources/updated'].map((method) => heard(method).length),
      ).toEqual([1, 1, 1]),
    );
    expect(await listed()).toContain('grown');
    expect(await value('grown')).toBe('new');
  });
});

describe('a connection', () => {
  const initialize = { method: 'initialize', params: { protocolVersion: '2024-11-05', capabilities: {} } };

  it('agrees on the revision that the client names, and offers it to the server', async () => {
    const here = site({ tools: reads('echo') });
    const { result } = await (await here.raw()).send({ id: 1, ...initialize });
    expect(result.protocolVersion).toBe('2024-11-05');
    expect(here.heard('initialize')).toEqual([expect.stringContaining('2024-11-05')]);
  });

  it('names the revisions that it speaks, and lets a client that only probed choose the earlier era', async () => {
    const { send } = await site({ tools: reads('echo') }).raw();
    const future = { ...envelope(), 'io.modelcontextprotocol/protocolVersion': '2099-01-01' };
    expect(await send({ id: 1, method: 'server/discover', params: { _meta: future } })).toMatchObject({
      error: { code: -32022, data: { supported: ['2026-07-28'] } },
    });
    expect(
      (await send({ id: 2, method: 'server/discover', params: { _meta: envelope() } })).result.supportedVersions,
    ).toEqual(['2026-07-28']);
    expect((await send({ id: 3, ...initialize })).result.protocolVersion).toBe('2024-11-05');
    expect((await send({ id: 4, method: 'tools/list' })).result).toEqual({
      tools: [{ name: 'echo', inputSchema: { type: 'object' } }],
    });
  });

  it('wraps a structured result that is no object for a client of the earlier era', async () => {
    const { call } = await site({ tools: reads('raw') }).connect();
    expect(await call('raw', { member: '"result":{"content":[],"structuredContent":[1]}' })).toEqual({
      content: [{ type: 'text', text: '[1]' }],
      structuredContent: { result: [1] },
    });
  });

  it('wraps a null too, which such a client would refuse', async () => {
    const { call } = await site({ tools: reads('raw') }).connect();
    const result = await call('raw', { member: '"result":{"content":[],"structuredContent":null}' });
    expect(result.structuredContent).toEqual({ result: null });
  });

  it.each([
    [false, '"result":{"content":[{"type":"text","text":"a"}],"structuredContent":[9007199254740993]}'],
    [false, '"result":{"content":[],"structuredContent":9007199254740993}'],
    [true, '"result":{"content":[],"_meta":{"id":9007199254740993}}'],
    [true, '"error":{"code":1,"message":"No.","data":{"id":9007199254740993}}'],
  ])('keeps every digit where it must change the form (later era: %s): %s', async (modern, member) => {
    const { write, nextLine } = await site({ tools: reads('raw') }).raw(modern ? undefined : {});
    const _meta = modern ? envelope() : undefined;
    write({ id: 1, method: 'tools/call', params: { name: 'raw', arguments: { member }, _meta } });
    expect(new Set((await nextLine()).match(/900719925474099\d/g))).toEqual(new Set(['9007199254740993']));
  });

  it('has no ping in the later era, nor the earlier code for a missing resource', async () => {
    const { send } = await site({ tools: reads('raw') }).raw();
    const _meta = envelope();
    expect((await send({ id: 1, method: 'ping', params: { _meta } })).error?.code).toBe(-32601);
    const member = '"error":{"code":-32002,"message":"Gone.","data":{"uri":"a://b"}}';
    const { error } = await send({
      id: 2,
      method: 'tools/call',
      params: { name: 'raw', arguments: { member }, _meta },
    });
    expect(error).toEqual({ code: -32602, message: 'Gone.', data: { uri: 'a://b' } });
  });
});
