import { fork, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { needsPostgres, startPostgres } from '../../../packages/store-postgres/test/postgres.js';
import type { Result } from '../result.js';
import { median, times } from '../rounds.js';

const counts = [1, 2, 4];
const [rounds, milliseconds] = [5, 400];

export async function* measure(): AsyncGenerator<Result> {
  if (!needsPostgres()) {
    yield { kind: 'skipped', work: 'Replicas on PostgreSQL', why: 'initdb was not found' };
    return;
  }
  const postgres = await startPostgres();
  try {
    for (const callers of [1, 64]) {
      const settings = [await postgres.createDatabase(), randomBytes(32).toString('hex'), String(callers)];
      const replicas = times(4, (index) => fork(new URL('../replica.ts', import.meta.url), [...settings, `${index}-`]));
      await Promise.all(replicas.map(nextCount));
      const rates = counts.map((): number[] => []);
      for (let round = 0; round < rounds; round++)
        for (const [index, count] of counts.entries())
          rates[index]?.push(await callsPerSecond(replicas.slice(0, count)));
      for (const replica of replicas) replica.disconnect();
      await Promise.all(replicas.map((replica) => once(replica, 'exit')));

      const points = counts.map((count, index) => [String(count), median(rates[index] ?? [])] as const);
      const work = `Replicas on PostgreSQL, ${callers === 1 ? 'one caller' : `${callers} callers`} each`;
      yield { kind: 'series', work, unit: 'calls/s', points };
    }
  } finally {
    await postgres.destroy();
  }
}

async function callsPerSecond(replicas: readonly ChildProcess[]): Promise<number> {
  const start = performance.now();
  for (const replica of replicas) replica.send(milliseconds);
  const done = await Promise.all(replicas.map(nextCount));
  return (done.reduce((sum, count) => sum + count) * 1000) / (performance.now() - start);
}

function nextCount(replica: ChildProcess): Promise<number> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error('A replica failed.'));
    replica.once('exit', fail).once('message', (count: number) => {
      replica.off('exit', fail);
      resolve(count);
    });
  });
}
