import { approvalsPage } from '@securetoolkit/approvals';
import { expect, test } from 'vitest';
import { ada, office } from '../../../guard/test/office.js';

test.each([
  [65_536, 200, 'approved', 'approved'],
  [65_537, 400, '64 KiB', 'pending'],
])('an answer of %d bytes gets status %d', async (bytes, status, reply, state) => {
  const { guard, ask } = await office();
  const [id, url] = [await ask(), 'https://app.example.com'];
  const response = await approvalsPage({ ledger: guard, url, person: () => ada }).request(
    `${url}/question/${id}/answer`,
    {
      method: 'POST',
      headers: { Origin: url, 'Content-Type': 'application/json' },
      body: '{"decision":"approve"}'.padEnd(bytes),
    },
  );
  expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(reply)]);
  expect((await guard.approval(id, ada)).state).toBe(state);
});
