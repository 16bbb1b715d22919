import { expect, onTestFinished, test, vi } from 'vitest';
import { change } from '../../guard/test/store-contract.js';
import { Writer } from './writer.js';

test('a commit that keeps losing to others is tried for 10 seconds', async () => {
  let time = 0;
  const now = vi.spyOn(performance, 'now').mockImplementation(() => time);
  onTestFinished(() => now.mockRestore());
  function winningAfter(deadline: number) {
    time = 0;
    const query = async () => [{ reply: { status: (time += 1000) > deadline ? 'committed' : 'raced' } }];
    return new Writer({ query }).write([change({})]);
  }
  await expect(winningAfter(10_000)).resolves.toEqual([undefined]);
  await expect(winningAfter(11_000)).rejects.toThrow('too busy');
});
