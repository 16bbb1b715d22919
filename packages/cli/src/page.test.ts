import { expect, onTestFinished, test, vi } from 'vitest';
import { memoryStore, openLedger } from '@securetoolkit/guard';
import { hasDesktop, localPage } from './page.js';

const open = vi.hoisted(() => vi.fn(async () => undefined));
vi.mock('open', () => ({ default: open }));

test.each([
  ['linux', { DISPLAY: ':0' }, true],
  ['linux', { WAYLAND_DISPLAY: 'wayland-0' }, true],
  ['linux', { DISPLAY: '' }, false],
  ['linux', { DISPLAY: ':0', CI: 'true' }, false],
  ['darwin', {}, true],
  ['darwin', { SSH_CONNECTION: 'remote' }, false],
  ['win32', { SECURETOOLKIT_NO_BROWSER: '1' }, false],
])('on %s with %j, a desktop is %s', (platform, env, expected) => {
  expect(hasDesktop(env, platform)).toBe(expected);
});

test('a burst of questions opens one tab, on a link that signs in, until the page is closed', async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const page = localPage(await openLedger({ store: memoryStore() }), { user: 'ada' });
  vi.stubEnv('SECURETOOLKIT_NO_BROWSER', '1');
  expect(await page.openOnDesktop('zero')).toBe(false);

  for (const name of ['SECURETOOLKIT_NO_BROWSER', 'CI', 'SSH_CONNECTION']) vi.stubEnv(name, '');
  vi.stubEnv('DISPLAY', ':0');
  expect(await Promise.all([page.openOnDesktop('one'), page.openOnDesktop('two')])).toEqual([true, true]);
  expect(open.mock.calls).toEqual([[expect.stringContaining('/question/one?key=')]]);
  expect((await fetch(open.mock.calls[0][0], { redirect: 'manual' })).status).toBe(303);

  const link = await page.linkTo('two');
  await page.close();
  await expect(fetch(link)).rejects.toThrow('fetch failed');
  await expect(page.linkTo('three')).rejects.toThrow('closed');
});
