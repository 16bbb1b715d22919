import { sequenceBound, type AuditRange, type AuditRow } from '@securetoolkit/guard';
import type { Server } from './server.js';

const portion = 10_000;
const rows = 'SELECT chain, sequence, time, owner, body, mac FROM securetoolkit_audit';
const last = 'ORDER BY chain DESC, sequence DESC LIMIT 1';

/** The driver gives a bigint as text. */
type StoredRow = Omit<AuditRow, 'sequence'> & { readonly sequence: string };

function auditRow(row: StoredRow): AuditRow {
  return { ...row, sequence: Number(row.sequence) };
}

/** Steps from each chain to the one below it, so the cost does not grow with the log. */
export async function auditHeads(server: Server): Promise<AuditRow[]> {
  const heads = await server.query<StoredRow>(`
    WITH RECURSIVE heads AS (
      (${rows} ${last})
      UNION ALL
      SELECT below.* FROM heads, LATERAL (${rows} WHERE chain < heads.chain ${last}) below
    ) SELECT * FROM heads ORDER BY chain`);
  return heads.map(auditRow);
}

export async function readAudit(server: Server, range: AuditRange): Promise<AuditRow[]> {
  const owner = range.owner === undefined ? [] : [range.owner];
  const owned = owner.length > 0 ? 'AND owner = $4' : '';
  const order = range.newestFirst ? 'sequence < $2 ORDER BY sequence DESC' : 'sequence > $2 ORDER BY sequence';
  const values = [range.chain, sequenceBound(range), range.limit, ...owner];
  return (await server.query<StoredRow>(`${rows} WHERE chain = $1 ${owned} AND ${order} LIMIT $3`, values)).map(
    auditRow,
  );
}

/** Oldest first and in portions, so that a prune that is cut short leaves no hole. */
export async function pruneAudit(server: Server, chain: number, through: number): Promise<void> {
  const [oldest] = await readAudit(server, { chain, limit: 1 });
  for (let from = oldest?.sequence ?? Infinity; from <= through; from += portion) {
    const bounds = [from, Math.min(from + portion - 1, through)];
    await server.query('DELETE FROM securetoolkit_audit WHERE chain = $1 AND sequence BETWEEN $2 AND $3', [
      chain,
      ...bounds,
    ]);
  }
}
