import { approvalsPage } from '@securetoolkit/approvals';
import { expect, test } from 'vitest';
import { ada, office } from '../../../guard/test/office.js';

test('an answer of more than 64 KiB is refused, and the question stays open', async () => {
  const { guard, ask } = await office();
  const [id, url] = [await ask(), 'https://app.example.com'];
  const response = await approvalsPage({ ledger: guard, url, person: () => ada }).request(
    `${url}/question/${id}/answer`,
    {
      method: 'POST',
      headers: { Origin: url, 'Content-Type': 'application/json' },
      body: `{"decision":"approve"}${' '.repeat(65_536)}`,
    },
  );
  expect([response.status, await response.text()]).toEqual([400, expect.stringContaining('64 KiB')]);
  expect((await guard.approval(id, ada)).state).toBe('pending');
});
