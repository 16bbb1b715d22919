import assert from 'node:assert/strict';
import { checkPromises } from '../promises.js';
import { approvalIn } from '../replica/bank.js';
import type { Site } from '../site.js';

const processes = 4;
const contendersEach = 16;

/** In each round, 64 contenders in 4 processes resume one approval. The processes also first start together. */
export async function contention(site: Site, rounds: number): Promise<{ rounds: number; executions: number }> {
  const replicas = Array.from({ length: processes }, () => site.start());
  await Promise.all(replicas.map((replica) => replica.run('loaded')));
  await Promise.all(replicas.map((replica) => replica.run('open')));

  for (let round = 0; round < rounds; round++) {
    // Each takes its turn at asking, at answering and at hearing the starting signal first.
    replicas.push(...replicas.splice(0, 1));
    const [asker, answerer] = replicas;
    assert(asker && answerer);
    const reference = `round-${round}`;
    const approval = approvalIn(await asker.run('call', { reference, tool: 'pay' }));
    await answerer.run('approve', approval);
    const reports = await Promise.all(
      replicas.map((replica) => replica.run('contend', reference, approval, contendersEach)),
    );
    assert.deepEqual(
      reports.flat().filter(({ status }) => status === 'failed' || status === 'pending'),
      [],
    );
    assert.deepEqual(site.executions().slice(round), [reference]);
  }
  await checkPromises(site);
  return { rounds, executions: site.executions().length };
}
