import { Client } from '../client.js';
import { Project, type Program } from '../project.js';
import type { Result } from '../result.js';
import { median } from '../rounds.js';
import { toolsOf } from '../workload.js';

const toolCount = 200;
const rounds = 7;

export async function* measure(): AsyncGenerator<Result> {
  const tools = toolsOf(toolCount);
  const twoRules = tools.map((tool, index) => ({ ...tool, rules: index < 2 ? tool.rules.slice(0, 1) : [] }));
  const projects = {
    'SDK server': new Project(twoRules, 'sdk-server.js'),
    'bare server': new Project(twoRules),
    'SDK server, 1,000 rules': new Project(tools, 'sdk-server.js'),
  };
  for (const [name, project] of Object.entries(projects)) {
    // The first start makes the store and the lock file.
    await startTime(project.gateway('sqlite'));
    const [ours, theirs]: [number[], number[]] = [[], []];
    for (let round = 0; round < rounds; round++) {
      ours.push(await startTime(project.gateway('sqlite')));
      theirs.push(await startTime(project.sdkRelay()));
    }
    const work = `Gateway start, ${toolCount} tools, ${name}`;
    const cost = { unit: 'ms', ours: median(ours), theirs: median(theirs) } as const;
    yield { kind: 'comparison', work, peer: 'SDK relay', ...cost, required: 1 / 1.5, goal: 1 };
  }
}

async function startTime(program: Program): Promise<number> {
  const start = performance.now();
  const client = await Client.start(program, toolCount);
  const elapsed = performance.now() - start;
  await client.stop();
  return elapsed;
}
