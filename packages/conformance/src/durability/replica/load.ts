import assert from 'node:assert/strict';
import type { Guard } from '@securetoolkit/guard';

export interface Stretch {
  readonly seconds: number;
  readonly cpuSeconds: number;
  /** After a full collection. */
  readonly heapBytes: number;
  readonly residentBytes: number;
}

const callers = 64;

/** Makes allowed calls, no two alike, from 64 sessions at once. */
export async function runLoad(guard: Guard, first: number, count: number): Promise<Stretch> {
  const [startedAt, cpuBefore] = [performance.now(), process.cpuUsage()];
  let next = first;
  async function caller(index: number): Promise<void> {
    const session = await guard.session({ id: `load-${index}`, user: `user-${index % 8}` });
    while (next < first + count) {
      const outcome = await session.call({ tool: 'tip', args: { reference: String(next++) } }, () => 'paid');
      if (outcome.status !== 'executed')
        assert.fail(outcome.status === 'failed' ? String(outcome.error) : outcome.status);
    }
  }
  await Promise.all(Array.from({ length: callers }, (_, index) => caller(index)));

  const [seconds, { user, system }] = [(performance.now() - startedAt) / 1000, process.cpuUsage(cpuBefore)];
  globalThis.gc?.();
  const { heapUsed, rss } = process.memoryUsage();
  return { seconds, cpuSeconds: (user + system) / 1e6, heapBytes: heapUsed, residentBytes: rss };
}
