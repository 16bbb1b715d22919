import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { refusalIn } from '../../test/clients.js';
import { isRunning, reads, scripted, site, until } from '../../test/harness.js';
import { serveOverHttp } from '../../test/sdk-server.js';
import { listServerTools, toolsForGuard } from './listing.js';

const tools = reads('echo', 'whoami', 'die', 'freeze', 'hang', 'flood', 'huge', 'raw', 'cling', 'two_echo');
const pair = (more = {}) =>
  site({ servers: { one: scripted('one', more), two: scripted('two', { prefix: 'two_' }) }, tools });
const stubEnv = (values) => {
  for (const [name, value] of Object.entries(values)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
};

describe('a server that fails', () => {
  it('by dying does not get the call again, leaves the others be, and comes back', async () => {
    const here = pair();
    const { call, value } = await here.connect();
    const { pid } = await value('whoami');
    expect(refusalIn(await call('die'))).toMatch(/"one" exited with code 3.*not sent again/);
    expect(await value('two_echo', { a: 1 })).toEqual({ a: 1 });
    await until(() => expect(here.heard('initialize')).toHaveLength(2));
    expect((await value('whoami')).pid).not.toBe(pid);
    expect(here.heard('tools/call').filter((line) => line.includes('"die"'))).toHaveLength(1);
  });

  it('by hanging in one call is told to stop it, and by hanging altogether is replaced', async () => {
    const here = pair({ timeout: '2s' });
    const { call, value } = await here.connect();
    const { pid } = await value('whoami');
    const hanging = call('hang');
    expect(await value('two_echo')).toEqual({});
    expect(refusalIn(await hanging)).toContain('did not answer within 2 s');
    expect((await value('whoami')).pid).toBe(pid);
    expect(here.heard('notifications/cancelled')).toHaveLength(1);
    await call('freeze');
    expect((await value('whoami')).pid).not.toBe(pid);
    expect(isRunning(pid)).toBe(false);
  });

  it('by flooding is slowed, and calls still go through', async () => {
    const here = pair();
    const { value } = await here.connect();
    await value('flood');
    await until(() => expect(here.warnings).toContainEqual(expect.stringContaining('"one" is flooding')));
    expect(await Promise.all([value('two_echo'), value('echo')])).toEqual([{}, {}]);
    expect(here.warnings.filter((warning) => warning.includes('not MCP'))).toHaveLength(1);
  });

  it('by answering with too much, or with nonsense, fails that call alone', async () => {
    const { call, value } = await pair().connect();
    expect(refusalIn(await call('huge'))).toContain('32 MiB');
    expect(refusalIn(await call('raw', { member: '"result":7' }))).toContain('cannot be read');
    expect(refusalIn(await call('raw', { member: '"result":{oops}' }))).toContain('cannot be read');
    expect(await value('echo')).toEqual({});
  });

  it('by never starting, or never answering, keeps nobody from the others', async () => {
    const mute = { command: process.execPath, args: ['-e', 'process.stdin.resume()'] };
    const here = site({
      servers: {
        gone: { command: './no-such-server' },
        odd: { command: `${process.execPath}/x` },
        mute,
        one: scripted('one'),
      },
      tools: reads('echo'),
    });
    expect(await (await here.connect()).toolNames()).toEqual(['echo']);
    expect(here.warnings).toContainEqual(expect.stringContaining('"./no-such-server" was not found'));
  });

  it('and is the only one stops the gateway, which tells the client why', async () => {
    const { send, served } = await site({ servers: { gone: { command: './no-such-server' } }, tools }).raw();
    const { error } = await send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25' } });
    expect(error.message).toContain('was not found');
    await expect(served).rejects.toMatchObject({ name: 'InputError' });
  });
});

describe('a child', () => {
  it("starts in the policy's folder, with its own variables and few of ours", async () => {
    stubEnv({ SECURETOOLKIT_KEY: 'key', OTHER_SECRET: 'other', GIVEN: 'given' });
    const here = pair({
      env: { A: 'is ${GIVEN}', B: '${UNSET:-none}', C: '${env:GIVEN}', SECURETOOLKIT_KEY: 'copied' },
    });
    const { folder, env } = await (await here.connect()).value('whoami');
    expect(folder).toBe(here.folder);
    expect(env).toMatchObject({ A: 'is given', B: 'none', C: 'given', PATH: process.env.PATH });
    expect(['SECURETOOLKIT_KEY', 'OTHER_SECRET', 'GIVEN'].filter((name) => name in env)).toEqual([]);
  });

  it.each([
    ['${UNSET}', /securetoolkit.yaml:1:1: The server "one" needs the environment variable UNSET/],
    ['${SECURETOOLKIT_KEY}', /never given to a server/],
  ])('is not started with %s', async (A, message) => {
    await expect(pair({ env: { A } }).start().served).rejects.toThrow(message);
  });

  it('ends with the gateway, and so does its own child, though both ignore being asked', async () => {
    const { value, close } = await pair().connect();
    const pids = await value('cling');
    await close();
    await until(() => expect(pids.filter(isRunning)).toEqual([]));
  });
});

describe('an HTTP server', () => {
  it('gets its headers, may redirect within its origin, and is greeted again when it forgets us', async () => {
    stubEnv({ TOKEN: 't0k' });
    const server = await serveOverHttp('legacy');
    onTestFinished(server.close);
    const web = { url: server.url.replace('/mcp', '/moved'), headers: { Authorization: 'Bearer ${TOKEN}' } };
    const { value, call } = await site({ servers: { web }, tools: reads('test_simple_text') }).connect();
    expect(await value('test_simple_text')).toBe('simple');
    server.forget();
    expect(refusalIn(await call('test_simple_text'))).toContain('404');
    expect(await value('test_simple_text')).toBe('simple');
    expect(new Set(server.seen.map(({ authorization }) => authorization))).toEqual(new Set(['Bearer t0k']));
  });
});

describe('listing', () => {
  it('gives whole definitions under their prefixes, with their base', async () => {
    const here = pair({ base: 'notes', prefix: 'my_' });
    here.offer('one', [{ name: 'a', title: 'A', inputSchema: {} }, { name: 'a' }, { title: 'nameless' }, 7]);
    here.offer('two', []);
    expect(await listServerTools({ policy: here.policy })).toEqual([
      { server: 'one', base: `${here.folder}/notes`, tools: [{ name: 'my_a', title: 'A', inputSchema: {} }] },
      { server: 'two', base: undefined, tools: [] },
    ]);
  });

  it('quotes the last words of a server that fails', async () => {
    const command = [process.execPath, '-e', 'console.error("No token."); process.exit(4)'];
    await expect(listServerTools({ command })).rejects.toThrow('exited with code 4.\n  No token.');
  });

  it('refuses two tools of one name, as the gateway does when it starts', async () => {
    const here = pair({ prefix: 'two_' });
    const listed = await listServerTools({ policy: here.policy });
    expect(() => toolsForGuard(listed)).toThrow('Give one of them a "prefix"');
    const { input, served } = here.start();
    input.end();
    await expect(served).rejects.toThrow('"one" and "two" both have a tool named');
  });
});
