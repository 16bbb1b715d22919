import { memoryStore } from '@securetoolkit/guard';
import { describe, expect, it } from 'vitest';
import { office } from '../../test/office.js';

async function collect(records) {
  const all = [];
  for await (const record of records) all.push(record);
  return all;
}

async function logOfSix() {
  const opened = await office();
  for (const tool of ['read_inbox', 'get_passport', 'read_inbox']) {
    await opened.session.call({ tool }, opened.run);
    opened.clock.offset += 60_000;
  }
  return { ...opened, audit: opened.guard.audit };
}

describe('the audit log', () => {
  it('filters, in either order', async () => {
    const { audit } = await logOfSix();
    const sequences = async (filter) => (await collect(audit.read(filter))).map(({ sequence }) => sequence);
    expect(await sequences({ tool: 'read_inbox', outcome: 'allowed', newestFirst: true })).toEqual([5, 1]);
    expect(await sequences({ since: new Date(Date.now() + 30_000), until: new Date(Date.now() + 90_000) })).toEqual([
      3, 4,
    ]);
    expect(await sequences({ user: 'ada@example.com', tenant: '' })).toHaveLength(6);
    expect(await sequences({ user: 'other' })).toEqual([]);
  });

  it('follows', async () => {
    const { audit, session, run } = await logOfSix();
    const stop = new AbortController();
    const seen = [];
    for await (const { sequence } of audit.follow({}, stop.signal)) {
      seen.push(sequence);
      if (sequence === 6) await session.call({ tool: 'unlisted' }, run);
      if (sequence === 7) stop.abort();
    }
    expect(seen).toEqual([1, 2, 3, 4, 5, 6, 7]);
  });

  it('verifies after pruning, against an earlier head too, but not after removal', async () => {
    const { audit, store } = await logOfSix();
    const { head } = await audit.verify();
    expect(await audit.prune(new Date(Date.now() + 30_000))).toBe(2);
    expect(await audit.verify(head)).toEqual({ records: 4, problems: [], head });
    await store.pruneAudit(1, 3);
    expect((await audit.verify()).problems).toEqual([{ chain: 1, sequence: 3, problem: 'was removed' }]);
    await expect(audit.prune(new Date(9e12))).rejects.toThrow('was not pruned');
  });

  it('stays within the capacity of a memory store, and verifies', async () => {
    const { guard, session, run } = await office({ store: memoryStore({ auditCapacity: 100 }) });
    for (let index = 0; index < 5000; index++) await session.call({ tool: 'read_inbox' }, run);
    const { records, problems } = await guard.audit.verify();
    expect(problems).toEqual([]);
    expect(records).toBeLessThan(5000);
  });
});
