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
