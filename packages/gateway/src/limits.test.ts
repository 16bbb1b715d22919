import { memoryStore, openLedger } from '@securetoolkit/guard';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { person, reads, site } from '../test/harness.js';
import { Parking } from './client/parking.js';
import { nextPage } from './content/paging.js';
import { Resources } from './content/resources.js';
import { Records } from './http/records.js';
import { Sessions } from './http/sessions.js';
import { EventStream, StandingStream } from './http/streams.js';
import { childLink } from './servers/child-link.js';
import { FloodMeter } from './servers/flood.js';
import { Run } from './servers/run.js';
import { chooseServers } from './servers/server.js';
import { parseFrame } from './wire/frame.js';

const [minute, hour] = [60_000, 3_600_000];
const greeting = { version: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, n) => make(n));
const frameOf = (members: object) => parseFrame(JSON.stringify({ jsonrpc: '2.0', ...members }));
const never = () => new Promise(() => {});
const succeeds = (work: Promise<unknown>) =>
  work.then(
    () => true,
    () => false,
  );

afterEach(() => void vi.useRealTimers());

type Bound = [name: string, most: number, holds: (size: number) => boolean | Promise<boolean>];

function holdAtTheirBounds(bounds: Bound[]): void {
  test.each(bounds)('%s: %d and no more', async (_, most, holds) => {
    expect([await holds(most), await holds(most + 1)]).toEqual([true, false]);
  });
}

describe('from a client', () => {
  const pings = (a: string) => parseFrame(`{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":${a}}}`).kind;

  async function records() {
    const clock = { offset: 0 };
    const ledger = await openLedger({ store: memoryStore(), now: () => Date.now() + clock.offset });
    onTestFinished(() => ledger.close());
    return Object.assign(new Records(ledger.documents, person), { clock });
  }

  function parkedCalls(count: number) {
    vi.useFakeTimers();
    const parked = new Map();
    return times(count, () => {
      const exchange = { cancel: vi.fn() };
      void new Parking(exchange, parked, () => {}).ask('roots/list', {}, new AbortController().signal);
      return exchange.cancel;
    });
  }

  holdAtTheirBounds([
    ['levels', 512, (size) => pings('['.repeat(size - 2) + ']'.repeat(size - 2)) === 'request'],
    ['objects and lists', 1_000_000, (size) => pings(`[${Array(size - 3).fill('[]')}]`) === 'request'],
    [
      'characters about itself',
      65_536,
      async (size) => succeeds((await records()).create({ a: 'x'.repeat(size - '{"a":""}'.length) })),
    ],
    [
      'minutes until an idle session ends',
      24 * 60 - 1,
      async (size) => {
        const kept = await records();
        const id = await kept.create(greeting);
        kept.clock.offset = size * minute + 1;
        return (await kept.renew(id)) !== undefined;
      },
    ],
    [
      'characters of an answer between replicas',
      2 ** 20,
      async (size) => {
        const kept = await records();
        const a = 'x'.repeat(size - '{"jsonrpc":"2.0","id":1,"result":{"a":""}}'.length);
        await kept.post('session', frameOf({ id: 1, result: { a } }));
        return !((await kept.mail('session'))[0].outcome instanceof Error);
      },
    ],
    [
      'answers that wait for another replica',
      32,
      async (size) => {
        const kept = await records();
        for (let id = 0; id < size; id++) await kept.post('session', frameOf({ id, result: {} }));
        return (await kept.mail('session')).length === size;
      },
    ],
    [
      'calls that wait for its answer',
      256,
      (size) => {
        const [oldest] = parkedCalls(size);
        vi.advanceTimersByTime(1);
        return oldest.mock.calls.length === 0;
      },
    ],
    [
      'milliseconds that such a call waits',
      hour - 1,
      (size) => {
        const [cancel] = parkedCalls(1);
        vi.advanceTimersByTime(size);
        return cancel.mock.calls.length === 0;
      },
    ],
    [
      'bytes that it has not read',
      8 * 2 ** 20,
      (writableLength) => {
        const response = new Proxy({ writableLength }, { get: (known, key) => known[key] ?? (() => response) });
        vi.useFakeTimers();
        return !new EventStream(response, {}).congested;
      },
    ],
    [
      'messages that wait for its stream',
      64,
      (size) => {
        const [standing, send] = [new StandingStream(), vi.fn()];
        times(size, () => standing.send('{}'));
        standing.attach({ send, onClose() {} });
        return send.mock.calls.length === size;
      },
    ],
  ]);

  test("a prompt's 256 arguments and a URI of 8,192 characters reach the server", async () => {
    const here = site({ tools: reads('echo'), pass: { resources: true, prompts: true } });
    const { client } = await here.connect();
    await client.getPrompt({ name: 'greet', arguments: Object.fromEntries(times(256, (index) => [index, ''])) });
    await client.readResource({ uri: 'one://notes/'.padEnd(8192, 'a') });
    expect([here.heard('prompts/get').length, here.heard('resources/read').length]).toEqual([1, 1]);
  });
});

describe('from a server', () => {
  const [server] = chooseServers({ command: ['unused'] });

  /** A run whose server gives each request the result that `answer` makes, if any. */
  function runWith(answer: (request) => object | undefined, asked = async () => ({})) {
    const posted: string[] = [];
    let hear;
    const connect = (events) => {
      hear = (members: object) => events.frame(frameOf(members));
      return {
        request(id, text) {
          const result = answer(JSON.parse(text));
          if (result) hear({ id, result });
        },
        post: async (text) => void posted.push(text),
        abandon: () => false,
      };
    };
    return { run: new Run(server, connect, { asked, doubted() {} }), hear, posted };
  }

  async function stillWaits(milliseconds: number, start: (run) => Promise<unknown>) {
    vi.useFakeTimers();
    let waits = true;
    start(runWith(() => undefined).run).catch(() => (waits = false));
    await vi.advanceTimersByTimeAsync(milliseconds);
    return waits;
  }

  function finishesAfter(rounds: number, questions: number) {
    const inputRequests = Object.fromEntries(times(questions, (key) => [key, { method: 'roots/list' }]));
    const { run } = runWith(() => (rounds-- > 0 ? { resultType: 'input_required', inputRequests } : {}));
    run.dialogue.modern = true;
    return succeeds(run.request('tools/call', {}));
  }

  function child(script: string, events: object) {
    const program = { command: process.execPath, args: ['-e', script], env: {}, folder: process.cwd() };
    const link = childLink(program, { flooding: () => false, closed() {}, ...events });
    onTestFinished(() => link.close());
    return link;
  }

  holdAtTheirBounds([
    ['milliseconds of silence', 5 * minute - 1, (size) => stillWaits(size, (run) => run.request('ping', {}))],
    [
      'milliseconds to start',
      minute - 1,
      (size) => {
        vi.useFakeTimers();
        const timeout = vi.spyOn(server, 'timeout', 'get').mockReturnValue(1000);
        return stillWaits(size, (run) => run.greet(greeting)).finally(() => timeout.mockRestore());
      },
    ],
    [
      'milliseconds to list beside another',
      9999,
      async (size) => {
        vi.useFakeTimers();
        const upstreams = times(2, () => ({ server, ready: async () => runWith(() => undefined).run }));
        const warn = vi.fn();
        const scope = { access: { open: () => upstreams }, report: { warn } };
        void nextPage(scope, { method: 'prompts/list', key: 'prompts' }, { params: { value: {} } });
        await vi.advanceTimersByTimeAsync(size);
        return warn.mock.calls.length === 0;
      },
    ],
    [
      'items before the last page of a list',
      100_000,
      (size) => {
        const { run } = runWith(({ params }) =>
          params.cursor ? {} : { tools: Array(size).fill({}), nextCursor: 'a' },
        );
        return succeeds(run.list('tools/list', 'tools'));
      },
    ],
    [
      'linked resources that are remembered',
      20_000,
      (size) => {
        const upstream = { ready: async () => runWith(() => ({})).run, server };
        const access = { open: () => [upstream, { ...upstream }] };
        const resources = new Resources({
          access: new Proxy(access, { get: (known, key) => known[key] ?? (() => true) }),
        });
        resources.noteLinks(
          upstream,
          times(size, (index) => ({ type: 'resource_link', uri: `one:${index}` })),
        );
        return succeeds(resources.ownerOf('one:0'));
      },
    ],
    ['rounds of questions', 32, (size) => finishesAfter(size, 1)],
    ['questions in a round', 32, (size) => finishesAfter(1, size)],
    [
      'open questions',
      32,
      (size) => {
        const { hear, posted } = runWith(() => undefined, never);
        times(size, (id) => hear({ id, method: 'roots/list' }));
        return posted.length === 0;
      },
    ],
    [
      'unasked messages in a second',
      2000,
      (size) => {
        vi.useFakeTimers();
        const meter = new FloodMeter();
        return times(size, () => meter.admit()).every(Boolean);
      },
    ],
    [
      'characters in a line of its log',
      4096,
      (size) =>
        new Promise((resolve) => {
          child(`console.error('x'.repeat(${size}))`, { logged: (line) => resolve(line.length === size) });
        }),
    ],
  ]);

  test('it is stopped once 128 MiB of its input are unread', () => {
    const closed = vi.fn();
    const link = child('setInterval(() => {}, 1000)', { closed });
    const send = (count: number) => times(count, () => link.request(1, 'x'.repeat(2 ** 24 - 1)));
    send(9);
    expect(closed).not.toHaveBeenCalled();
    send(1);
    expect(closed).toHaveBeenCalledWith('has stopped reading its input');
  });
});

describe('HTTP sessions', () => {
  async function sessions() {
    const ledger = await openLedger({ store: memoryStore() });
    const all = new Sessions({ guard: { ...ledger, session: async (options) => options } }, 'lineage', {});
    onTestFinished(() => ledger.close().then(() => all.close(Promise.resolve())));
    return all;
  }

  async function openBusy(count: number, userOf: (index: number) => string) {
    const all = await sessions();
    for (let index = 0; index < count; index++) await all.create({ user: userOf(index) }, greeting);
    return () => all.create({ user: userOf(count) }, greeting);
  }

  test.each([
    [20, 429, () => 'ada'],
    [100, 503, String],
  ])('%d busy ones are held, and the next gets %d', async (most, status, userOf) => {
    await expect((await openBusy(most, userOf))()).rejects.toMatchObject({ status });
  });

  test('an idle one keeps its servers for an hour', async () => {
    vi.useFakeTimers();
    const session = Object.assign(await (await sessions()).create(person, greeting), { busy: false });
    await vi.advanceTimersByTimeAsync(hour);
    expect(session.close).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(minute);
    expect(session.close).toHaveBeenCalled();
  });
});

// A real session would start a process for each server.
vi.mock('./http/session.js', () => ({
  HttpSession: class {
    busy = true;
    usedAt = Date.now();
    close = vi.fn(async () => {});
    guarded: unknown;
    constructor(_gateway, _records, guarded) {
      this.guarded = guarded;
    }
  },
}));
