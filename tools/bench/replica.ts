// One replica for groups/replicas.ts. At each message it makes calls for that many milliseconds, and says how many.
import { postgresStore } from '@securetoolkit/store-postgres';
import { callsThrough } from './guarded.js';
import { repeat, times } from './rounds.js';

const [url = '', key = '', callers = '', name = ''] = process.argv.slice(2);
const { guard, call } = await callsThrough(await postgresStore({ url, key }), name);
await repeat(call, 0, 10_000, 64);

async function work(milliseconds: number): Promise<void> {
  const until = performance.now() + milliseconds;
  let count = 0;
  await Promise.all(
    times(Number(callers), async () => {
      while (performance.now() < until) await call(count++);
    }),
  );
  process.send?.(count);
}

process.on('message', (milliseconds: number) => void work(milliseconds));
process.on('disconnect', () => void guard.close());
process.send?.(0);
