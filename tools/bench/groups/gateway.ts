import { Client } from '../client.js';
import { allowedCalls } from '../guarded.js';
import { Project, type Program } from '../project.js';
import type { Result } from '../result.js';
import { interleave, pick, wallTime } from '../rounds.js';
import { toolsOf } from '../workload.js';

const tools = toolsOf(20);
const calls = allowedCalls(tools, 4096);

export async function* measure(): AsyncGenerator<Result> {
  const project = new Project(tools);
  const row = { kind: 'comparison', unit: 'µs' } as const;
  yield {
    ...row,
    work: 'Gateway round trip, memory store',
    peer: 'SDK relay',
    ...(await roundTrips(project.gateway('memory'), project.sdkRelay())),
    required: 1 / 1.25,
    goal: 1,
  };
  yield {
    ...row,
    work: 'Gateway round trip, SQLite',
    peer: 'Line relay, one synced write',
    ...(await roundTrips(project.gateway('sqlite'), project.lineRelay())),
    required: 1 / 2,
    goal: 1 / 1.3,
  };
}

async function roundTrips(gateway: Program, relay: Program): Promise<Record<'ours' | 'theirs', number>> {
  const [ours, theirs] = [await Client.start(gateway, tools.length), await Client.start(relay, tools.length)];
  const cost = await interleave(
    { ours: (index) => ours.call(pick(calls, index)), theirs: (index) => theirs.call(pick(calls, index)) },
    { clock: wallTime, milliseconds: 200, warmUp: 5000 },
  );
  await Promise.all([ours.stop(), theirs.stop()]);
  return cost;
}
