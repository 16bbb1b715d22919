import assert from 'node:assert/strict';
import { createGuard, memoryStore, type Store } from '@securetoolkit/guard';
import { sqliteStore } from '@securetoolkit/store-sqlite';
import { allowedCalls, requireExecuted, scratchFolder, send, sessionsOf } from '../guarded.js';
import type { Result } from '../result.js';
import { pick, seriesOf, wallTime } from '../rounds.js';
import { policyOf, toolsOf } from '../workload.js';

const tools = toolsOf(20);

/** Ask, approve and run. Nobody is trusted, so flow protection asks about every call. */
export async function* measure(): AsyncGenerator<Result> {
  const stores: Record<string, Store> = {
    memory: memoryStore(),
    SQLite: await sqliteStore({ folder: scratchFolder() }),
  };
  for (const [name, store] of Object.entries(stores)) {
    const guard = await createGuard({ policy: { ...policyOf(tools), trusted: {} }, tools, store });
    const sessions = await sessionsOf(guard, 61);
    const confirming = (bytes: number) => {
      const calls = allowedCalls(tools, 1024, bytes);
      return async (index: number) => {
        const session = pick(sessions, index);
        const asked = await session.call(pick(calls, index), send);
        assert(asked.status === 'pending');
        await guard.answer(asked.approval.id, { user: session.user, decision: 'approve' });
        requireExecuted(await session.resume(asked.approval.id, send));
      };
    };
    const sizes = { '200 B': confirming(200), '2 KB': confirming(2000) };
    yield await seriesOf(`Ask, approve and run, ${name} store`, sizes, { clock: wallTime, warmUp: 1000 });
    await guard.close();
  }
}
