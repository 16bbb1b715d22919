import { setImmediate } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { change, entry } from '../../test/store-contract.js';
import { CommitQueue } from './commit-queue.js';

afterEach(() => vi.restoreAllMocks());

test('groups concurrent commits, up to a count and a size, and gives each its own answer', async () => {
  const sizes: number[] = [];
  const queue = new CommitQueue((changes) => (sizes.push(changes.length), changes.map(({ remove }) => remove[0])));
  const names = Array.from({ length: 600 }, (_, index) => String(index));
  expect(await Promise.all(names.map((name) => queue.commit(change({ remove: [name] }))))).toEqual(names);
  const large = change({ put: [entry('a', { value: new Uint8Array(5_000_000) })] });
  await Promise.all([large, large, large].map((each) => queue.commit(each)));
  expect(sizes).toEqual([512, 88, 2, 1]);
});

test('a write that hangs and fails also ends the waits behind it, and the next commit tries afresh', async () => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  let behind;
  const write = vi.fn(() => [undefined]);
  write.mockImplementationOnce(() => {
    behind = queue.commit(change({})).catch((error) => error.message);
    clock.mockReturnValue(10_001);
    throw new Error('timed out');
  });
  const queue = new CommitQueue(write);
  await expect(queue.commit(change({}))).rejects.toThrow('timed out');
  expect(await behind).toContain('no writes for 10 seconds');
  expect(await queue.commit(change({}))).toBeUndefined();
  await queue.close();
  await expect(queue.commit(change({}))).rejects.toThrow('closed');
  expect(write).toHaveBeenCalledTimes(2);
});

test('shares a crowd between its writers, and leaves a few to the first', async () => {
  const writes = [];
  const writer = (name) => (changes) =>
    new Promise((resolve) => writes.push({ name, size: changes.length, finish: () => resolve([]) }));
  const queue = new CommitQueue(writer('first'), writer('second'));
  const commit = (count) => Promise.all(Array.from({ length: count }, () => queue.commit(change({}))));
  const written = async () => (
    await setImmediate(),
    await setImmediate(),
    writes.map(({ name, size }) => `${name} ${size}`)
  );

  const crowd = commit(64);
  expect(await written()).toEqual(['first 32', 'second 32']);
  const few = commit(3);
  writes[1].finish();
  expect(await written()).toHaveLength(2);
  writes[0].finish();
  await crowd;

  const closed = vi.fn();
  const closing = queue.close().then(closed);
  expect((await written()).at(-1)).toBe('first 3');
  expect(closed).not.toHaveBeenCalled();
  writes[2].finish();
  await Promise.all([few, closing]);
});
