import type { DatabaseSync } from 'node:sqlite';
import { sequenceBound, type AuditRange, type AuditRow } from '@securetoolkit/guard';
import { portion } from './portions.js';
import { query } from './rows.js';
import { blockRows } from './schema.js';

export interface AuditTable {
  head(): AuditRow | undefined;
  append(row: AuditRow): void;
  read(range: AuditRange): AuditRow[];
  /** Removes a portion, and says whether more may remain. */
  pruneSome(through: number): boolean;
}

/** SQLite has one writer at a time, so more chains would gain nothing. */
export const onlyChain = 1;

const columns = `SELECT ${onlyChain} AS chain, sequence, time, audit.owner, body, mac`;
const between = (order: string): string => `
  ${columns} FROM audit WHERE sequence BETWEEN :first AND :last ORDER BY sequence ${order} LIMIT :limit`;
const ownedBetween = (order: string): string => `
  ${columns} FROM audit_blocks CROSS JOIN audit USING (owner)
  WHERE owner = :owner AND start > :first - ${blockRows} AND start <= :last
    AND sequence BETWEEN max(start, :first) AND min(start + ${blockRows - 1}, :last)
  ORDER BY start ${order}, sequence ${order} LIMIT :limit`;

export function openAuditTable(database: DatabaseSync): AuditTable {
  const head = query<AuditRow>(database, `${columns} FROM audit ORDER BY sequence DESC LIMIT 1`);
  const append = database.prepare('INSERT INTO audit (sequence, time, owner, body, mac) VALUES (?, ?, ?, ?, ?)');
  const prune = database.prepare(`
    DELETE FROM audit WHERE sequence IN (SELECT sequence FROM audit WHERE sequence <= ? ORDER BY sequence LIMIT ${portion})`);
  const pruneBlocks = database.prepare(`DELETE FROM audit_blocks WHERE start + ${blockRows - 1} <= ?`);

  return {
    head: () => head.get(),
    append: ({ sequence, time, owner, body, mac }) => void append.run(sequence, time, owner, body, mac),
    read(range) {
      const { chain, newestFirst, owner, limit } = range;
      if (chain !== onlyChain) return [];
      const bound = sequenceBound(range);
      const [first, last] = newestFirst ? [0, bound - 1] : [bound + 1, Number.MAX_SAFE_INTEGER];
      const order = newestFirst ? 'DESC' : 'ASC';
      return owner === undefined
        ? query<AuditRow>(database, between(order)).all({ first, last, limit })
        : query<AuditRow>(database, ownedBetween(order)).all({ first, last, limit, owner });
    },
    pruneSome(through) {
      if (prune.run(through).changes === portion) return true;
      pruneBlocks.run(through);
      return false;
    },
  };
}
