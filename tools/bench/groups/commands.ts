import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sqliteStore } from '@securetoolkit/store-sqlite';
import { allowedCalls, callsThrough, scratchFolder } from '../guarded.js';
import { Project, securetoolkit, type Program } from '../project.js';
import type { Result, Series } from '../result.js';
import { median, pick, repeat, times } from '../rounds.js';
import { toolsOf } from '../workload.js';

export async function* measure(): AsyncGenerator<Result> {
  const [ours, theirs] = [timeOf([securetoolkit, '--help'], 9), timeOf(['--eval', ''], 9)];
  yield { kind: 'comparison', work: '`--help`', unit: 'ms', ours, peer: 'Node with nothing to do', theirs };
  yield await atSizes('`check`: tools, with five rules each', 200, check);
  yield await atSizes('`replay`: traces of five steps', 1000, replay);
  yield await atSizes('`audit verify` on SQLite: records', 100_000, verify);
}

/** A command that exits with an error throws. */
function timeOf(program: Program, runs: number): number {
  return median(
    times(runs, () => {
      const start = performance.now();
      execFileSync(process.execPath, program, { stdio: ['ignore', 'ignore', 'pipe'] });
      return performance.now() - start;
    }),
  );
}

async function atSizes(
  work: string,
  size: number,
  prepare: (size: number) => Program | Promise<Program>,
): Promise<Series> {
  const points: [string, number][] = [];
  for (const count of [size, 10 * size])
    points.push([
      count.toLocaleString('en'),
      timeOf([securetoolkit, ...(await prepare(count))], count === size ? 3 : 1),
    ]);
  return { kind: 'series', work, unit: 'ms', points };
}

function check(toolCount: number): Program {
  const { policyFile, toolsFile } = new Project(toolsOf(toolCount));
  return ['check', '--policy', policyFile, '--tools', toolsFile];
}

function replay(traceCount: number): Program {
  const tools = toolsOf(20);
  const { folder, policyFile, toolsFile } = new Project(tools);
  const calls = allowedCalls(tools, 4096);
  const traces = times(traceCount, (id) => {
    const steps = times(5, (step) => {
      const { tool, args } = pick(calls, 5 * id + step);
      return { tool, args: JSON.parse(args) as unknown, result: 'Sent.', expect: 'allow' };
    });
    return JSON.stringify({ id, prompt: `Please send order ${id} to the team.`, steps });
  });
  const file = join(folder, 'traces.jsonl');
  writeFileSync(file, traces.join('\n'));
  return ['replay', '--policy', policyFile, '--tools', toolsFile, file];
}

async function verify(recordCount: number): Promise<Program> {
  const folder = scratchFolder();
  const store = await sqliteStore({ folder });
  const { guard, call } = await callsThrough(store);
  await repeat(call, 0, recordCount / 2, 512);
  assert.equal((await store.auditHeads())[0]?.sequence, recordCount);
  await guard.close();
  return ['audit', 'verify', '--state', folder];
}
