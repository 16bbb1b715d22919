import { InputError } from '../errors.js';
import type { AuditRow } from '../store/store.js';
import type { Vault } from '../vault/vault.js';
import { macAfter, type Position } from './chain.js';
import { pagesOf } from './read.js';
import type { AuditVerdict } from './record.js';
import { startOf } from './start.js';

interface Walk {
  readonly start: Position;
  /** The last row that verified. */
  readonly end: Position;
  readonly problem?: string;
}

/** Verifies a chain from its start for as long as `wanted` holds. */
export async function walk(vault: Vault, chain: number, wanted: (row: AuditRow) => boolean): Promise<Walk> {
  const start = await startOf(vault, chain);
  let end = start;
  for await (const page of pagesOf(vault.store, { chain, beyond: start.sequence })) {
    for (const row of page) {
      if (row.sequence !== end.sequence + 1) {
        const prunedMeanwhile = (await startOf(vault, chain)).sequence > end.sequence;
        return prunedMeanwhile ? walk(vault, chain, wanted) : { start, end, problem: 'was removed' };
      }
      if (row.mac !== macAfter(vault.keys, chain, end, row)) return { start, end, problem: 'was edited or moved' };
      if (!wanted(row)) return { start, end };
      end = row;
    }
  }
  return { start, end };
}

export async function verify(vault: Vault, earlierHead?: string): Promise<AuditVerdict> {
  const earlier = parseHead(earlierHead ?? '1');
  const chains = new Set([...(await vault.store.auditHeads()).map(({ chain }) => chain), ...earlier.keys()]);
  for await (const { key } of vault.list('audit-start/')) chains.add(Number(key.split('/')[1]));
  // Chains are numbered without gaps, so one that is gone altogether shows beside the next.
  for (const chain of [...chains]) if (chain > 1) chains.add(chain - 1);

  let records = 0;
  const problems: AuditVerdict['problems'][number][] = [];
  const head = ['1'];
  for (const chain of [...chains].sort((left, right) => left - right)) {
    const known = earlier.get(chain);
    const agrees = (row: Position): boolean => row.sequence !== known?.sequence || row.mac === known.mac;
    const { start, end, problem = problemAtEnd(start, end, known) } = await walk(vault, chain, agrees);
    if (problem) problems.push({ chain, sequence: end.sequence + 1, problem });
    records += end.sequence - start.sequence;
    if (end.sequence > 0) head.push(`${chain}.${end.sequence}.${end.mac}`);
  }
  return { records, problems, head: head.join(':') };
}

function problemAtEnd(start: Position, end: Position, known: Position | undefined): string | undefined {
  if (known && end.sequence < known.sequence) return 'was cut off, or replaced, after the earlier head was taken';
  return end === start ? 'was removed, with the rest of its chain' : undefined;
}

/** A head is its format's version, then `chain.sequence.mac` for each chain. */
function parseHead(text: string): Map<number, Position> {
  if (!/^1(:\d{1,9}\.\d{1,15}\.[\w-]{43})*$/.test(text.trim()))
    throw new InputError('That is not a head that "audit verify" printed.');
  const parts = text
    .trim()
    .split(':')
    .slice(1)
    .map((part) => part.split('.'));
  return new Map(parts.map(([chain, sequence, mac = '']) => [Number(chain), { sequence: Number(sequence), mac }]));
}
