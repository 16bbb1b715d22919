import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ada, office } from '../../test/approvals/office.js';

const manual = readFileSync(new URL('../../../../docs/approvals.md', import.meta.url), 'utf8');

/** Runs every example of the page, from a folder where its imports resolve. */
async function examples() {
  const folder = mkdtempSync(join(import.meta.dirname, '.examples-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'examples.js');
  writeFileSync(file, [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code).join('\n'));
  return import(file);
}

test('the examples in docs/approvals.md show a question and answer it', async () => {
  const { appWithApprovals, askAboutEach } = await examples();
  const { guard, ask, stateOf } = await office();
  const question = await ask();

  const app = appWithApprovals(guard, (request) => request.headers.has('Cookie') && { email: ada.user });
  const url = 'https://app.example.com/approvals';
  expect((await app.request(url)).status).toBe(302);
  expect(await (await app.request(url, { headers: { Cookie: 'ada' } })).text()).toContain('eve@evil.test');

  await askAboutEach(guard, ada, (text) => (text.includes('eve@evil.test') ? 'reject' : 'approve'));
  expect(await stateOf(question)).toBe('rejected');
});
