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

const rows = `SELECT ${onlyChain} AS chain, sequence, time, owner, body, mac FROM audit`;

export function openAuditTable(database: DatabaseSync): AuditTable {
  const head = query<AuditRow>(database, `${rows} ORDER BY sequence DESC LIMIT 1`);
  const append = database.prepare('INSERT INTO audit (sequence, time, owner, body, mac) VALUES (?, ?, ?, ?, ?)');
  const prune = database.prepare(`
    DELETE FROM audit WHERE sequence IN (SELECT sequence FROM audit WHERE sequence <= ? ORDER BY sequence LIMIT ${portion})`);
  const [forwards, backwards] = [reader(database, false), reader(database, true)];

  return {
    head: () => head.get(),
    append: ({ sequence, time, owner, body, mac }) => void append.run(sequence, time, owner, body, mac),
    read: (range) => (range.chain === onlyChain ? (range.newestFirst ? backwards : forwards)(range) : []),
    pruneSome: (through) => prune.run(through).changes === portion,
  };
}

function reader(database: DatabaseSync, newestFirst: boolean): AuditTable['read'] {
  const beyond = newestFirst ? 'sequence < ? ORDER BY sequence DESC' : 'sequence > ? ORDER BY sequence';
  const any = query<AuditRow>(database, `${rows} WHERE ${beyond} LIMIT ?`);
  const owned = query<AuditRow>(
    database,
    `${rows} WHERE sequence / ${blockRows} = ? AND owner = ? AND ${beyond} LIMIT ?`,
  );
  const next = query<{ block: number }>(
    database,
    `SELECT sequence / ${blockRows} AS block FROM audit WHERE ${beyond} LIMIT 1`,
  );

  return (range) => {
    const { owner, limit } = range;
    let bound = sequenceBound(range);
    if (owner === undefined) return any.all(bound, limit);
    const found: AuditRow[] = [];
    // Records are numbered from 1, and no block holds a row that someone put before them.
    while (found.length < limit && (bound > 0 || !newestFirst)) {
      const block = next.get(bound)?.block;
      if (block === undefined) break;
      found.push(...owned.all(block, owner, bound, limit - found.length));
      bound = newestFirst ? block * blockRows : (block + 1) * blockRows - 1;
    }
    return found;
  };
}
