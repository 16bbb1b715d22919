import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { choose } from './prompt.js';

test('what was typed ahead is no answer, though a busy machine reads it only after the pause', async () => {
  const [keys, screen] = [new PassThrough(), Object.assign(new PassThrough(), { isTTY: true })];
  vi.spyOn(process, 'stdin', 'get').mockReturnValue(keys);
  vi.spyOn(process, 'stdout', 'get').mockReturnValue(screen);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());

  const chosen = choose('Well?', ['approve', 'reject']);
  await setImmediate();
  vi.runAllTimers();
  keys.write('approve\n');
  await expect.poll(() => String(screen.read()), { timeout: 30_000 }).toContain('Well?');
  keys.write('reject\n');
  expect(await chosen).toBe('reject');
});
