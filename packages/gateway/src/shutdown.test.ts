import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { connectOverHttp } from '../test/clients.js';
import { reads, site, until } from '../test/harness.js';

vi.mock('node:timers/promises', async (original) => {
  const timers = await original<typeof import('node:timers/promises')>();
  return { ...timers, setTimeout: vi.fn(timers.setTimeout) };
});

const wait = vi.mocked(setTimeout).getMockImplementation();

/** Lets a wait of just this length pass at once. Any other long one never ends. */
function skip(milliseconds: number): void {
  vi.mocked(setTimeout).mockImplementation((delay, ...rest) =>
    delay > 1000 && delay !== milliseconds ? new Promise(() => {}) : wait(delay === milliseconds ? 0 : delay, ...rest),
  );
}

test('over stdio, a call that never ends is given up after 5 seconds', async () => {
  const here = site({ tools: reads('hang') });
  const { write, input, served } = await here.raw({});
  write({ id: 1, method: 'tools/call', params: { name: 'hang' } });
  await until(() => expect(here.heard('tools/call')).toHaveLength(1));
  skip(5000);
  input.end();
  await expect(served).resolves.toBeUndefined();
});

test('over HTTP, after 25', async () => {
  const here = site({ tools: reads('hang') });
  const gateway = await here.listen();
  const { call } = await connectOverHttp(gateway.url, gateway.token);
  call('hang').catch(() => {});
  await until(() => expect(here.heard('tools/call')).toHaveLength(1));
  skip(25_000);
  await expect(gateway.close()).resolves.toBeUndefined();
});
