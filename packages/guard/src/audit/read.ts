import { setTimeout as sleep } from 'node:timers/promises';
import { StoreError } from '../errors.js';
import { ownerOf } from '../session/names.js';
import type { AuditRange, AuditRow, Store } from '../store/store.js';
import type { Vault } from '../vault/vault.js';
import type { AuditFilter, AuditRecord } from './record.js';
import { startOf } from './start.js';

const pageSize = 1000;
const followEvery = 250;

export async function* pagesOf(store: Store, range: Omit<AuditRange, 'limit'>): AsyncGenerator<readonly AuditRow[]> {
  for (let { beyond } = range; ;) {
    const page = await store.readAudit({ ...range, beyond, limit: pageSize });
    if (page.length > 0) yield page;
    beyond = page[pageSize - 1]?.sequence;
    if (beyond === undefined) return;
  }
}

/** Rows before a chain's start are no part of the log: `verify` never sees them, so they must not be shown. */
async function* pagesInLog(vault: Vault, range: Omit<AuditRange, 'limit'>): AsyncGenerator<readonly AuditRow[]> {
  const start = await startOf(vault, range.chain);
  for await (const page of pagesOf(vault.store, range)) {
    const rows = page.filter(({ sequence }) => sequence > start.sequence);
    if (rows.length > 0) yield rows;
  }
}

interface Cursor {
  readonly pages: AsyncGenerator<readonly AuditRow[]>;
  page: readonly AuditRow[];
  index: number;
  row: AuditRow;
}

/** Merges the chains by time. `seen` holds the last row read from each, so that a later call can go on from there. */
export async function* readRecords(
  vault: Vault,
  filter: AuditFilter,
  seen = new Map<number, number>(),
): AsyncGenerator<AuditRecord> {
  const { user, tenant, newestFirst } = filter;
  const owner = user === undefined || tenant === undefined ? undefined : ownerOf({ user, tenant });
  const since = filter.since?.getTime() ?? -Infinity;
  const until = filter.until?.getTime() ?? Infinity;
  const direction = newestFirst ? -1 : 1;

  const cursors = new Set<Cursor>();
  const turnPage = async (pages: Cursor['pages']): Promise<void> => {
    const next = await pages.next();
    if (!next.done && next.value[0]) cursors.add({ pages, page: next.value, index: 0, row: next.value[0] });
  };
  for (const { chain } of await vault.store.auditHeads())
    await turnPage(pagesInLog(vault, { chain, owner, newestFirst, beyond: seen.get(chain) }));

  for (;;) {
    let first: Cursor | undefined;
    for (const cursor of cursors) if (!first || (cursor.row.time - first.row.time) * direction < 0) first = cursor;
    if (!first) return;

    const { row } = first;
    seen.set(row.chain, row.sequence);
    const record = row.time >= since && row.time < until ? select(row, filter) : undefined;
    if (record) yield record;

    const following = first.page[++first.index];
    if (following) first.row = following;
    else if (cursors.delete(first)) await turnPage(first.pages);
  }
}

export async function* followRecords(
  vault: Vault,
  filter: AuditFilter,
  signal: AbortSignal,
): AsyncGenerator<AuditRecord> {
  const seen = new Map<number, number>();
  while (!signal.aborted) {
    yield* readRecords(vault, { ...filter, newestFirst: false }, seen);
    await sleep(followEvery, undefined, { signal }).catch(() => undefined);
  }
}

function select({ chain, sequence, time, body, mac }: AuditRow, filter: AuditFilter): AuditRecord | undefined {
  try {
    const facts = JSON.parse(body) as Omit<AuditRecord, 'chain' | 'sequence' | 'time' | 'mac'>;
    const matches =
      (filter.user ?? facts.user) === facts.user &&
      (filter.tenant === undefined || filter.tenant === (facts.tenant ?? '')) &&
      (filter.tool ?? facts.tool) === facts.tool &&
      (filter.outcome ?? facts.outcome) === facts.outcome;
    return matches ? { chain, sequence, time: new Date(time).toISOString(), ...facts, mac } : undefined;
  } catch {
    throw new StoreError(`Record ${sequence} of audit chain ${chain} is damaged. Verify the log.`);
  }
}
