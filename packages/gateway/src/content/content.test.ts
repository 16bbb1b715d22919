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
    arguments: () => client.getPrompt({ name: 'greet', arguments: { a: 'data' } }),
    completion: () =>
      client.complete({
        ref: { type: 'ref/resource', uri: 'one://notes/{id}' },
        argument: { name: 'id', value: 'data' },
      }),
    climbing: () => client.readResource({ uri: 'one://notes/%2e%2e/other' }),
    web: () => client.readResource({ uri: 'https://example.org/data' }),
    file: () => client.readResource({ uri: 'file:///notes.txt' }),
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

const listedOnly = ['list', 'listed', 'subscribe', 'prompt'];
const usual = [...listedOnly, 'filled', 'arguments', 'completion'];
const narrowed = (rule) => ({ tools: reads('echo'), rules: [...allowAll, { id: 'narrow', ...rule }] });

describe('resources, prompts and completions', () => {
  it.each([
    ['whose tools are all free to use', { tools: reads('echo') }, [], usual],
    [
      'with a rule on a write only',
      { tools: { echo: { effect: 'write' } }, rules: [{ id: 'no', deny: 'echo' }] },
      [],
      usual,
    ],
    ['that can send', { tools: { ...reads('echo'), send } }, [], listedOnly],
    ['with a hidden tool', { tools: reads('echo') }, ['secret'], []],
    ['with a denied read', narrowed({ deny: 'e*', unless: { path: { within: '.' } } }), [], []],
    ['with a read that asks', narrowed({ confirm: ['echo'] }), [], []],
    [
      'with a read allowed on a condition',
      { tools: reads('echo'), rules: [{ id: 'some', allow: 'echo', when: { a: { equals: 1 } } }] },
      [],
      [],
    ],
    ['that the policy closes', { tools: reads('echo'), pass: { resources: false } }, [], ['prompt', 'arguments']],
    [
      'that the policy opens',
      { tools: reads('echo'), pass: { resources: true, prompts: true } },
      ['secret'],
      [...usual, 'climbing', 'web', 'file', 'unknown'],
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
