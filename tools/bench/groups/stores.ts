import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { postgresStore } from '@securetoolkit/store-postgres';
import { sqliteStore } from '@securetoolkit/store-sqlite';
import { needsPostgres, startPostgres, type Postgres } from '../../../packages/store-postgres/test/postgres.js';
import { callsThrough, scratchFolder } from '../guarded.js';
import { postgresTransactions, sqliteTransactions } from '../peers/transactions.js';
import type { Result } from '../result.js';
import { interleave, wallTime } from '../rounds.js';

const plan = { clock: wallTime, callers: 64, milliseconds: 300, warmUp: 10_000 };
const row = { kind: 'comparison', unit: 'µs', required: 3, goal: 5 } as const;

export async function* measure(): AsyncGenerator<Result> {
  yield await onSqlite();
  if (!needsPostgres()) {
    yield { kind: 'skipped', work: 'PostgreSQL, 64 callers', why: 'initdb was not found' };
    return;
  }
  const postgres = await startPostgres();
  try {
    yield* onPostgres(postgres);
  } finally {
    await postgres.destroy();
  }
}

async function onSqlite(): Promise<Result> {
  const folder = scratchFolder();
  await (await sqliteStore({ folder })).close();
  const file = join(folder, 'store.db');
  const ours = await callsThrough(await sqliteStore({ folder: scratchFolder() }));
  const cost = await interleave({ ours: ours.call, theirs: sqliteTransactions(file) }, plan);
  await ours.guard.close();
  return { ...row, work: 'SQLite, 64 callers', peer: 'A transaction a call', ...cost };
}

async function* onPostgres(postgres: Postgres): AsyncGenerator<Result> {
  const key = randomBytes(32);
  const withTables = async (): Promise<string> => {
    const url = await postgres.createDatabase();
    await (await postgresStore({ url, key })).close();
    return url;
  };
  const ours = await callsThrough(await postgresStore({ url: await postgres.createDatabase(), key }));
  const cost = await interleave(
    {
      ours: ours.call,
      inTurn: postgresTransactions(await withTables(), 1),
      pooled: postgresTransactions(await withTables(), 16),
    },
    plan,
  );
  await ours.guard.close();
  const common = { ...row, work: 'PostgreSQL, 64 callers', ours: cost.ours };
  yield { ...common, peer: 'A transaction a call, in turn', theirs: cost.inTurn };
  yield { ...common, peer: 'The same on 16 connections', theirs: cost.pooled };
}
