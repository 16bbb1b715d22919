import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { approve } from '../../../gateway/test/clients.js';
import { officialServer, project } from '../../../gateway/test/command.js';
import { allowAll, reads, until } from '../../../gateway/test/harness.js';

describe.each(['v1', 'modern'])('a %s client', (kind) => {
  it('uses the filesystem and memory servers behind one gateway', async () => {
    const here = project({
      servers: {
        files: { ...officialServer('filesystem', '.'), base: '.' },
        memory: { ...officialServer('memory'), env: { MEMORY_FILE_PATH: '${GRAPH}' }, prefix: 'memory_' },
      },
      tools: {
        ...reads('read_text_file', 'memory_read_graph'),
        write_file: { effect: 'write', targets: { path: 'path' }, content: ['content'] },
        memory_create_entities: { effect: 'write', ask: 'never' },
      },
      rules: [...allowAll, { id: 'share', deny: '*_file', unless: { path: { within: 'share' } } }],
    });
    const at = (path) => join(here.folder, path);
    for (const folder of ['share', 'share-secret']) mkdirSync(at(folder));
    writeFileSync(at('share/note.txt'), 'Grüße');
    writeFileSync(at('share-secret/x'), 'hidden');
    symlinkSync(at('share-secret'), at('share/link'));
    const answers = [approve, { action: 'accept', content: { decision: 'reject' } }];
    const { call, toolNames, questions } = await here.connect({ kind, elicit: () => answers.shift() }, [], {
      GRAPH: at('graph.jsonl'),
    });

    expect(await toolNames()).toEqual(['read_text_file', 'write_file', 'memory_create_entities', 'memory_read_graph']);
    expect((await call('read_text_file', { path: 'share/note.txt' })).structuredContent).toEqual({ content: 'Grüße' });
    // Field report 14: a folder's name is not a prefix.
    for (const path of ['share-secret/x', 'share/../share-secret/x', 'share/link/x']) {
      const result = await call('read_text_file', { path });
      expect([result.isError, JSON.stringify(result).includes('hidden')]).toEqual([true, false]);
    }

    await call('write_file', { path: 'share/yes.txt', content: 'approved' });
    await call('write_file', { path: 'share/no.txt', content: 'rejected' });
    expect([questions.length, readFileSync(at('share/yes.txt'), 'utf8'), existsSync(at('share/no.txt'))]).toEqual([
      2,
      'approved',
      false,
    ]);

    const entities = [{ name: 'Ada', entityType: 'person', observations: [] }];
    await call('memory_create_entities', { entities });
    expect((await call('memory_read_graph')).structuredContent.entities).toEqual(entities);
  });

  it('uses the everything server as it would without us', async () => {
    const { command, args } = officialServer('everything');
    const tools = reads(
      'get-env',
      'get-tiny-image',
      'get-resource-links',
      'get-roots-list',
      'trigger-sampling-request',
      'trigger-elicitation-request',
    );
    const here = project({ tools });
    const setup = {
      kind,
      roots: [pathToFileURL(here.folder).href],
      elicit: () => ({ action: 'accept', content: { name: 'Ada' } }),
      sample: () => ({ role: 'assistant', model: 'm', content: { type: 'text', text: 'A sampled reply' } }),
    };
    const env = { WANTED: 'yes', UNWANTED: 'no' };
    const { client, call, value, questions } = await here.connect(
      setup,
      ['--env', 'WANTED', '--', command, ...args],
      env,
    );
    const textOf = async (...request) => JSON.stringify((await call(...request)).content);

    expect(Object.keys(await value('get-env')).filter((name) => name in env)).toEqual(['WANTED']);
    expect((await call('get-tiny-image')).content.map(({ type }) => type)).toContain('image');
    expect(await textOf('trigger-sampling-request', { prompt: 'Hello' })).toContain('A sampled reply');
    expect(await textOf('trigger-elicitation-request')).toContain('Ada');
    expect(questions[0].message).toMatch(/^The server "server" asks/);
    await until(async () => expect(await textOf('get-roots-list')).toContain(setup.roots[0]));
    const { uri } = (await call('get-resource-links', { count: 1 })).content.find(
      ({ type }) => type === 'resource_link',
    );
    expect((await client.readResource({ uri })).contents).toMatchObject([{ uri }]);
    expect(JSON.stringify(await client.getPrompt({ name: 'args-prompt', arguments: { city: 'Oslo' } }))).toContain(
      'Oslo',
    );
    const { resources } = await client.listResources();
    for (const uri of [resources[0].uri, 'demo://resource/dynamic/text/77'])
      expect((await client.readResource({ uri })).contents).toMatchObject([{ uri }]);
    const completing = {
      ref: { type: 'ref/prompt', name: 'completable-prompt' },
      argument: { name: 'department', value: 'E' },
    };
    expect((await client.complete(completing)).completion.values).toEqual(['Engineering']);
  });
});

it.each([
  ['leaves its reads out', { create_entities: { effect: 'write' } }, allowAll],
  ['denies a read', reads('read_graph', 'search_nodes'), [...allowAll, { id: 'whole', deny: 'read_graph' }]],
])("keeps back the memory server's graph as a resource, if the policy %s", async (_name, tools, rules) => {
  const { client } = await project({ servers: { memory: officialServer('memory') }, tools, rules }).connect();
  expect((await client.listResources()).resources).toEqual([]);
  await expect(client.readResource({ uri: 'memory://knowledge-graph' })).rejects.toThrow('not allowed');
});
