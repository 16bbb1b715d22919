import { createHash, randomUUID } from 'node:crypto';
import * as fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import type { AuditEvent, AuditRow, Change, Entry, Link, Store } from '../src/store/store.js';

export const link: Link = (chain, previous, event) => ({
  ...event,
  chain,
  sequence: (previous?.sequence ?? 0) + 1,
  mac: createHash('sha256').update(`${chain} ${previous?.mac} ${event.body}`).digest('base64url'),
});

export function entry(key: string, fields: Partial<Entry> = {}): Entry {
  return { key, version: randomUUID(), value: Buffer.from(key), expiresAt: 4e12, ...fields };
}

export function event(body: unknown, owner = 'ada'): AuditEvent {
  return { time: 1_800_000_000_123, owner, body: JSON.stringify(body) };
}

export function change(parts: Partial<Change>): Change {
  return { expect: [], put: [], remove: [], events: [], link, durable: true, ...parts };
}

/** Takes a key that must not exist yet, and records that. */
export function claim(key: string): Change {
  return change({ expect: [{ key, version: undefined }], put: [entry(key)], events: [event(key)] });
}

/** Every audit row, once it is checked that chains and rows are numbered without gaps and each links to the last. */
export async function linkedRows(store: Store): Promise<AuditRow[]> {
  const all: AuditRow[] = [];
  for (const [index, head] of (await store.auditHeads()).entries()) {
    const rows = await store.readAudit({ chain: index + 1, limit: 1e6 });
    expect(rows).toEqual(rows.map((row, position) => link(index + 1, rows[position - 1], row)));
    expect(rows.at(-1)).toEqual(head);
    all.push(...rows);
  }
  return all;
}

/** `create` makes an empty store, and gives a way to open it, as often as a test likes. */
export function storeContract(name: string, create: () => Promise<() => Store | Promise<Store>>): void {
  describe(`${name} keeps the store contract`, () => {
    let store: Store;
    let other: Store;
    beforeEach(async () => {
      const open = await create();
      [store, other] = await Promise.all([open(), open()]);
    });
    afterEach(async () => {
      await store.close();
      await other.close();
    });

    const keys = async (prefix = '', after = '', limit = 1e6) =>
      (await store.list(prefix, after, limit)).map(({ key }) => key);
    const either = (index: number) => (index % 2 === 0 ? store : other);

    test('starts empty, with one key for all who open it', async () => {
      expect([await store.get('a'), await keys(), await store.auditHeads()]).toEqual([undefined, [], []]);
      expect(await store.readAudit({ chain: 1, limit: 5 })).toEqual([]);
      expect(store.key.length).toBeGreaterThanOrEqual(32);
      expect(other.key).toEqual(store.key);
    });

    test('keeps entries and events exactly', async () => {
      const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
      const entries = [
        entry(`'"\\{},% NULL`, { value: bytes, version: 'NULL' }),
        entry('NULL', { value: bytes.subarray(7, 9), expiresAt: Number.MAX_SAFE_INTEGER }),
        entry('empty', { value: new Uint8Array(), expiresAt: Infinity }),
        entry('large', { value: Buffer.alloc(3_000_000, 'abc') }),
      ];
      const written = { ...event(0), body: '{ "b":"é😀\\u0000\\ud800\\"\\\\",\n"a":1.0, "a":null }' };
      await store.commit(change({ put: entries, events: [written] }));
      for (const { value, ...fields } of entries) {
        const found = await other.get(fields.key);
        expect(found).toMatchObject(fields);
        expect(Buffer.compare(found!.value, value)).toBe(0);
      }
      expect(await other.auditHeads()).toEqual([link(1, undefined, written)]);
    });

    test('lists by prefix in byte order, a page at a time', async () => {
      const inside = ['a/', 'a/ ', 'a/%', 'a/B', 'a/B ', 'a/_', 'a/a', 'a/~', 'a/~~'];
      await store.commit(change({ put: ['a', 'a.', 'a0', 'A/a', ...inside].reverse().map((key) => entry(key)) }));
      expect(await keys('a/')).toEqual(inside);
      expect(await keys('a/', 'a/', 2)).toEqual(['a/ ', 'a/%']);
      expect(await keys('a/', 'a/B', 2)).toEqual(['a/B ', 'a/_']);
      expect([await keys('a/%'), await keys('a/', 'b')]).toEqual([['a/%'], []]);
    });

    test('makes none of a change whose expectation fails, and names the first', async () => {
      const [a, b] = [entry('a'), entry('b')];
      await store.commit(change({ put: [a, b] }));
      const writes = { put: [entry('c')], remove: ['a'], events: [event('done')] };
      const wrong = [
        { key: 'b', version: 'old' },
        { key: 'a', version: undefined },
        { key: 'x', version: 'old' },
      ];
      for (const failing of wrong)
        expect(await other.commit(change({ ...writes, expect: [b, failing] }))).toBe(failing.key);
      expect(await store.commit(change({ ...writes, expect: wrong }))).toBe('b');
      expect([await keys(), await store.auditHeads()]).toEqual([['a', 'b'], []]);
      expect(await store.commit(change({ ...writes, expect: [a, b] }))).toBeUndefined();
      expect(await keys()).toEqual(['b', 'c']);
    });

    test('a change that fails does not take its neighbours, or a rival, with it', async () => {
      const doomed = { ...claim('a'), expect: [...claim('a').expect, { key: 'x', version: 'old' }] };
      const changes = [doomed, claim('a'), claim('a'), claim('b')];
      expect(await Promise.all(changes.map((each) => store.commit(each)))).toEqual(['x', undefined, 'a', undefined]);
      expect((await linkedRows(store)).map(({ body }) => body)).toEqual(['"a"', '"b"']);
    });

    test('lets one of many contenders take each key', async () => {
      for (let round = 0; round < 20; round++) {
        const answers = await Promise.all(
          Array.from({ length: 16 }, (_, index) => either(index).commit(claim(`k${round}`))),
        );
        expect(answers.filter((answer) => answer === undefined)).toHaveLength(1);
      }
      expect(await linkedRows(store)).toHaveLength(20);
    });

    test('loses no update of a counter', async () => {
      async function increment(through: Store): Promise<void> {
        const found = await through.get('n');
        const put = [entry('n', { value: Uint8Array.of((found?.value[0] ?? 0) + 1) })];
        const expected = [{ key: 'n', version: found?.version }];
        if (await through.commit(change({ expect: expected, put, durable: false }))) await increment(through);
      }
      await Promise.all(Array.from({ length: 40 }, (_, index) => increment(either(index))));
      expect((await store.get('n'))?.value[0]).toBe(40);
    });

    test('concurrent changes act as if made one at a time', async () => {
      const key = fc.constantFrom('a', 'b', 'c');
      const step = fc.record({
        seen: fc.array(key, { maxLength: 2 }),
        stale: fc.boolean(),
        key,
        removes: fc.boolean(),
      });
      const model = new Map<string, string>();
      const property = fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
        const changes = steps.map(({ seen, stale, key, removes }) =>
          change({
            expect: seen.map((name, index) => ({ key: name, version: stale && index > 0 ? 'old' : model.get(name) })),
            ...(removes ? { remove: [key] } : { put: [entry(key)] }),
            durable: false,
          }),
        );
        const answers = await Promise.all(changes.map((each) => store.commit(each)));
        for (const [index, each] of changes.entries()) {
          const holds = each.expect.every(({ key, version }) => model.get(key) === version);
          expect(answers[index] === undefined).toBe(holds);
          if (!holds) continue;
          for (const { key, version } of each.put) model.set(key, version);
          for (const key of each.remove) model.delete(key);
        }
        expect(new Map((await store.list('', '', 9)).map(({ key, version }) => [key, version]))).toEqual(model);
      });
      await fc.assert(property, { seed: 5, numRuns: 150, endOnFailure: true });
    });

    test('purges all that has expired, and nothing else', async () => {
      const expired = Array.from({ length: 4500 }, (_, index) =>
        entry(`old/${index}`, { expiresAt: 1000 - (index % 2) }),
      );
      await store.commit(
        change({ put: [...expired, entry('new', { expiresAt: 1001 }), entry('renewed', { expiresAt: 1 })] }),
      );
      await store.commit(change({ put: [entry('renewed')] }));
      expect(await store.get('old/1')).toBeDefined();
      await store.purge(1000);
      expect(await keys()).toEqual(['new', 'renewed']);
    });

    test('reads a chain both ways and by owner, and carries on after a prune', async () => {
      const events = Array.from({ length: 12_000 }, (_, index) => event(index, index % 2 === 0 ? 'ada' : 'bob'));
      await store.commit(change({ events }));
      const read = async (range: object) =>
        (await other.readAudit({ chain: 1, limit: 2, ...range })).map(({ sequence }) => sequence);
      expect([await read({}), await read({ beyond: 9 }), await read({ owner: 'bob' })]).toEqual([
        [1, 2],
        [10, 11],
        [2, 4],
      ]);
      expect(await read({ newestFirst: true })).toEqual([12_000, 11_999]);
      expect(await read({ newestFirst: true, beyond: 5, owner: 'ada' })).toEqual([3, 1]);
      expect(await read({ chain: 2 })).toEqual([]);

      await store.pruneAudit(1, 11_999);
      await store.commit(change({ events: [event('next')] }));
      expect(await read({})).toEqual([12_000, 12_001]);
    });

    test('finds every row of an owner, however far apart and wherever a prune or a page ends', async () => {
      const owned = [1, 2047, 2048, 2049, 4095, 8192, 8193, 9000];
      const events = Array.from({ length: 9000 }, (_, index) =>
        event(index, owned.includes(index + 1) ? 'bob' : 'ada'),
      );
      await store.commit(change({ events }));
      const read = async (range: object) =>
        (await other.readAudit({ chain: 1, owner: 'bob', limit: 3, ...range })).map(({ sequence }) => sequence);

      for (const through of [0, 2046, 2047, 2048, 8191]) {
        await store.pruneAudit(1, through);
        const kept = owned.filter((sequence) => sequence > through);
        for (const beyond of owned) {
          expect(await read({ beyond })).toEqual(kept.filter((sequence) => sequence > beyond).slice(0, 3));
          expect(await read({ beyond, newestFirst: true })).toEqual(
            kept
              .filter((sequence) => sequence < beyond)
              .reverse()
              .slice(0, 3),
          );
        }
      }
    });

    test('finishes the commits under way before it closes', async () => {
      const underWay = store.commit(claim('a'));
      await store.close();
      expect(await underWay).toBeUndefined();
    });
  });
}
