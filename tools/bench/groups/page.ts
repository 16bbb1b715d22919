import assert from 'node:assert/strict';
import { approvalsPage } from '@securetoolkit/approvals';
import { createGuard } from '@securetoolkit/guard';
import { sqliteStore } from '@securetoolkit/store-sqlite';
import { allowedCalls, scratchFolder, send } from '../guarded.js';
import type { Result } from '../result.js';
import { pick, repeat, seriesOf, wallTime, type Operation } from '../rounds.js';
import { policyOf, toolsOf } from '../workload.js';

const tools = toolsOf(20);
const url = 'https://app.example/approvals';

export async function* measure(): AsyncGenerator<Result> {
  const sizes = { '100': await listing(100), '1,000': await listing(1000), '10,000': await listing(10_000) };
  yield await seriesOf("The page's list on SQLite: one person's open questions", sizes, { clock: wallTime, rounds: 5 });
}

async function listing(count: number): Promise<Operation> {
  const store = await sqliteStore({ folder: scratchFolder() });
  const guard = await createGuard({ policy: { ...policyOf(tools), trusted: {} }, tools, store });
  const session = await guard.session({ id: 'chat', user: 'ada' });
  const calls = allowedCalls(tools, 3 * count);
  await repeat((index) => session.call(pick(calls, index), send), 0, count, 64);
  const page = approvalsPage({ ledger: guard, url, person: () => ({ user: 'ada' }) });
  return async () => {
    const response = await page.fetch(new Request(url, { headers: { host: 'app.example' } }));
    assert((await response.text()).includes(`${count.toLocaleString('en')} questions are waiting`));
  };
}
