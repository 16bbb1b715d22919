import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { approve } from '../../test/clients.js';
import { allowAll, person, reads, scripted, site } from '../../test/harness.js';

const offering = (...names) => names.map((name) => ({ name, inputSchema: { type: 'object' } }));
const send = { effect: 'send', targets: { to: 'email' } };

/** One server that offers exactly the listed tools, and any in `hidden`. */
async function connected(stated, hidden = [], setup = {}) {
  const here = site(stated);
  here.offer('one', offering(...Object.keys(stated.tools), ...hidden));
  return { here, ...(await here.connect(setup)) };
}

/** Which of the ways beside tools are open. */
async function openWays(client) {
  const ways = {
    list: async () => expect((await client.listResources()).resources).toHaveLength(1),
    listed: () => client.readResource({ uri: 'one://notes/first' }),
    subscribe: () => client.subscribeResource({ uri: 'one://notes/first' }),
    prompt: () => client.getPrompt({ name: 'greet' }),
    filled: () => client.readResource({ uri: 'one://notes/data' }),
    named: () => client.readResource({ uri: 'one-user://ada/profile' }),
    arguments: () => client.getPrompt({ name: 'greet', arguments: { a: 'data' } }),
    completion: () =>
      client.complete({
        ref: { type: 'ref/resource', uri: 'one://notes/{id}' },
        argument: { name: 'id', value: 'data' },
      }),
    address: () => client.getPrompt({ name: 'greet', arguments: { a: ' ht\ttps://example.org/data' } }),
    climbing: () => client.readResource({ uri: 'one://notes/%2e%2e/other' }),
    host: () => client.readResource({ uri: 'one-user://example.org/profile' }),
    web: () => client.readResource({ uri: 'https://example.org/data' }),
    file: () => client.readResource({ uri: 'file:///notes.txt' }),
    files: () =>
      client.complete({ ref: { type: 'ref/resource', uri: 'file:///{path}' }, argument: { name: 'path', value: 'e' } }),
    unknown: () => client.readResource({ uri: 'other://data' }),
  };
  const open = [];
  for (const [name, attempt] of Object.entries(ways))
    await attempt().then(
      () => open.push(name),
      () => {},
    );
  return open;
}

const usual = ['list', 'listed', 'subscribe', 'prompt', 'filled', 'named', 'arguments', 'completion'];
const narrowed = (rule) => ({ tools: reads('echo'), rules: [...allowAll, { id: 'narrow', ...rule }] });
const denials = async (here) => {
  const found = [];
  for await (const { tool, reasons } of (await here.ledger()).audit.read({ outcome: 'denied' }))
    found.push(`${tool} ${reasons}`);
  return found;
};

describe('resources, prompts and completions', () => {
  it.each([
    ['whose tools are all free to use', { tools: reads('echo') }, [], [...usual, 'address']],
    [
      'with a rule on a write only',
      { tools: { echo: { effect: 'write' } }, rules: [{ id: 'no', deny: 'echo' }] },
      [],
      [...usual, 'address'],
    ],
    ['that can send', { ...narrowed({ confirm: 'send' }), tools: { ...reads('echo'), send } }, [], usual],
    ['with an unlisted tool', { tools: reads('echo') }, ['secret'], usual],
    ['with an unlisted tool and no listed read', { tools: { echo: { effect: 'write' } } }, ['secret'], []],
    [
      'with an unlisted tool of the same name as a prompt',
      { tools: reads('echo') },
      ['greet'],
      usual.filter((way) => way !== 'prompt' && way !== 'arguments'),
    ],
    [
      'with a rule on paths',
      narrowed({ deny: 'e*', unless: { path: { within: '.' } } }),
      [],
      usual.filter((way) => way !== 'named'),
    ],
    ['with a denied read', narrowed({ deny: 'e*' }), [], []],
    ['with a read that asks', narrowed({ confirm: ['echo'] }), [], []],
    ['with a limited read', narrowed({ limit: 'echo', max: 1, per: '1h' }), [], []],
    [
      'with a read allowed on a condition',
      { tools: reads('echo'), rules: [{ id: 'some', allow: 'echo', when: { a: { equals: 1 } } }] },
      [],
      [],
    ],
    [
      'that the policy closes',
      { tools: reads('echo'), pass: { resources: false } },
      [],
      ['prompt', 'arguments', 'address'],
    ],
    [
      'that the policy opens',
      { tools: reads('echo'), pass: { resources: true, prompts: true } },
      ['secret'],
      [...usual, 'address', 'climbing', 'host', 'web', 'file', 'files', 'unknown'],
    ],
  ])('of a server %s', async (_name, stated, hidden, expected) => {
    const { here, client } = await connected(stated, hidden);
    expect(await openWays(client)).toEqual(expected);
    const reached = ['resources/read', 'resources/subscribe', 'prompts/get', 'completion/complete'].flatMap((method) =>
      here.heard(method),
    );
    expect(reached).toHaveLength(expected.filter((way) => way !== 'list').length);
  });

  it('never reach the store, whatever the policy says', async () => {
    const { here, client } = await connected({ tools: reads('echo'), pass: { resources: true } });
    const uri = pathToFileURL(join(here.folder, 'state', 'key')).href;
    await expect(client.readResource({ uri })).rejects.toThrow("gateway's own store");
    const path = join(here.folder, 'state', 'key');
    await expect(client.getPrompt({ name: 'greet', arguments: { path } })).rejects.toThrow("gateway's own store");
    expect(await denials(here)).toEqual(['resources/read own-store', 'prompts/get own-store']);
  });

  it('reach a file only where the rules let a tool read it', async () => {
    const here = site({
      base: '.',
      tools: reads('read', 'search'),
      rules: [
        ...allowAll,
        { id: 'share', deny: '*', unless: { path: { within: 'share' } } },
        { id: 'keys', confirm: 'read', when: { path: { matches: 'pem$' } } },
      ],
    });
    const properties = { path: { type: 'string' }, pattern: { type: 'string' } };
    here.offer('one', [
      { name: 'read', inputSchema: { type: 'object', properties, required: ['path'] } },
      { name: 'search', inputSchema: { type: 'object', properties, required: ['path', 'pattern'] } },
    ]);
    const at = (path) => join(here.folder, path);
    for (const folder of ['share', 'other']) mkdirSync(at(folder));
    symlinkSync(at('other'), at('share/link'));
    const uriOf = (path) => `${pathToFileURL(here.folder).href}/${path}`;
    const paths = ['share/a', 'other/a', 'share/link/a', 'share/link/../a', 'share/a.pem', 'share/a?/b.pem'];
    writeFileSync(at('one.resources.json'), JSON.stringify(paths.map((name) => ({ uri: uriOf(name), name }))));
    const { client } = await here.connect();
    expect((await client.listResources()).resources.map(({ name }) => name)).toEqual(['share/a']);

    const passing = async (texts, attempt) => {
      const outcomes = await Promise.allSettled(texts.map(attempt));
      return texts.filter((_text, index) => outcomes[index].status === 'fulfilled');
    };
    const read = (path) => client.readResource({ uri: uriOf(path) });
    expect(await passing([...paths, 'share/b', 'other/b'], read)).toEqual(['share/a', 'share/b']);
    const prompt = (text) => client.getPrompt({ name: 'greet', arguments: { text } });
    const texts = ['Ada', 'this and/or that', 'share/a', 'other', at('other/a'), uriOf('other/a')];
    expect(await passing(texts, prompt)).toEqual(['Ada', 'this and/or that', 'share/a']);
    const note = (id) => client.readResource({ uri: `one://notes/${id}` });
    expect(await passing(['7', 'share/a', 'other%2Fa', '7?path=other'], note)).toEqual(['7']);
    expect(new Set(await denials(here))).toEqual(new Set(['resources/read file', 'prompts/get file']));
  });

  it('take only so much text, and nothing but text', async () => {
    const { here, client } = await connected({ tools: reads('echo') });
    const many = Object.fromEntries(Array.from({ length: 257 }, (_item, index) => [index, '']));
    for (const args of [{ a: ['https://example.org'] }, 'text', many])
      await expect(client.getPrompt({ name: 'greet', arguments: args })).rejects.toThrow('256 text values');
    await expect(client.readResource({ uri: `one://notes/${'&'.repeat(8192)}` })).rejects.toThrow('8192');
    expect([...here.heard('prompts/get'), ...here.heard('resources/read')]).toEqual([]);
  });

  it('are refused where the operator can see it', async () => {
    const { here, client } = await connected(narrowed({ deny: 'echo' }));
    await expect(client.readResource({ uri: 'one://notes/first' })).rejects.toMatchObject({ code: -32602 });
    await expect(client.getPrompt({ name: 'greet' })).rejects.toMatchObject({ code: -32602 });
    expect(await denials(here)).toEqual(['resources/read not-offered', 'prompts/get not-offered']);
    expect(here.warnings).toContainEqual(expect.stringMatching(/resources of "one".*"echo".*pass/));
  });

  it('do not influence the session by an empty list', async () => {
    const { here, client } = await connected({ tools: reads('echo') });
    writeFileSync(join(here.folder, 'one.resources.json'), '[]');
    await client.listResources();
    expect(await (await here.ledger()).marks(person)).toEqual([]);
  });

  it('carry no chosen text to a server that can send, once the session is private', async () => {
    const here = site({
      servers: { one: scripted('one'), two: scripted('two', { prefix: 'two_' }) },
      tools: { ...reads('echo'), send, two_secret: { effect: 'read', private: true } },
    });
    here.offer('one', offering('echo', 'send'));
    here.offer('two', offering('secret'));
    const { client, value } = await here.connect();
    await value('two_secret');
    const { length } = (await client.listResources()).resources;
    expect([length, await openWays(client)]).toEqual([2, ['listed', 'subscribe', 'prompt']]);
  });

  it('go on passing to the server whose private data the session holds', async () => {
    const { client, value } = await connected({ tools: { secret: { effect: 'read', private: true }, send } }, ['more']);
    await value('secret');
    expect(await openWays(client)).toEqual(usual);
  });

  it('of one server mark the session, and so govern what is sent through another', async () => {
    const here = site({
      servers: { one: scripted('one'), two: scripted('two', { prefix: 'two_' }), three: scripted('three') },
      tools: { secret: { effect: 'read', private: true }, two_send: send },
      trusted: { email: { domain: 'example.com' } },
    });
    here.offer('one', offering('secret'));
    here.offer('two', offering('send'));
    here.offer('three', []);
    const { client, value, questions } = await here.connect({ elicit: () => approve });
    expect((await client.listPrompts()).prompts).toEqual([{ name: 'greet' }, { name: 'two_greet' }]);
    await client.listResources();
    await client.readResource({ uri: 'three://notes/data' });
    await value('two_send', { to: 'bob@example.com' });
    expect(questions).toHaveLength(0);

    expect((await client.readResource({ uri: 'one://notes/first' })).contents).toMatchObject([{ text: 'from one' }]);
    expect(await (await here.ledger()).marks(person)).toMatchObject([
      { private: true, influences: expect.arrayContaining(['one resources', 'two prompts']) },
    ]);
    await value('two_send', { to: 'bob@example.com' });
    expect(questions).toHaveLength(1);
    await expect(client.readResource({ uri: 'three://notes/data' })).rejects.toThrow('does not allow');
    expect(['one', 'two', 'three'].map((server) => here.heard('resources/read', server).length)).toEqual([1, 0, 1]);
  });
});

describe('sampling', () => {
  const tools = { ...reads('ask'), secret: { effect: 'read', private: true } };
  const request = {
    method: 'sampling/createMessage',
    params: { messages: [], maxTokens: 1, includeContext: 'allServers' },
  };
  const sample = ({ includeContext }) => ({
    role: 'assistant',
    model: includeContext,
    content: { type: 'text', text: 'a reply' },
  });

  it('gets no context, and stops once the session is private, even after a restart', async () => {
    const { here, value, close } = await connected({ tools }, [], { sample });
    expect((await value('ask', request)).result.model).toBe('none');
    expect((await (await here.ledger()).marks(person))[0].influences).toContain('one sampling');
    await value('secret');
    expect(await value('ask', request)).toMatchObject({ error: { code: -32000 } });
    expect(await denials(here)).toEqual(['sampling/createMessage private']);
    await close();
    expect(await (await here.connect({ sample })).value('ask', request)).toMatchObject({ error: { code: -32000 } });
  });

  it('keeps back a reply if the session became private while the model wrote it', async () => {
    const { value } = await connected({ tools }, [], {
      sample: (params) => value('secret').then(() => sample(params)),
    });
    expect(JSON.stringify(await value('ask', request))).not.toContain('a reply');
  });

  it.each([
    [true, { result: { model: 'allServers' } }],
    [false, { error: { code: -32000 } }],
  ])('follows the policy when it says %s', async (sampling, expected) => {
    const { value } = await connected({ tools, servers: { one: scripted('one', { pass: { sampling } }) } }, [], {
      sample,
    });
    if (sampling) await value('secret');
    expect(await value('ask', request)).toMatchObject(expected);
  });
});
