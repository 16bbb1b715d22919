import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { maxJsonBytes, maxJsonContainers } from '@securetoolkit/requests';
import { sqliteStore } from '@securetoolkit/store-sqlite';
import { Client } from '../client.js';
import { allowedCalls, callsThrough, requireExecuted, scratchFolder, send } from '../guarded.js';
import { programFile, Project } from '../project.js';
import type { Result } from '../result.js';
import { pick, repeat, times } from '../rounds.js';
import { callsOf, policyOf, toolsOf, type Filling } from '../workload.js';

/** How many sessions a guard keeps at hand. */
const sessionsKept = 10_000;
const largeCallLimit = (10 * maxJsonBytes) / 1e6;

export async function* measure(): AsyncGenerator<Result> {
  yield* idleSessions();
  yield* gateway();
  for (const [name, args, status] of largeCalls()) {
    yield largeCall(name, args, status);
    if (process.platform === 'linux' && ['one text', 'records'].includes(name)) yield await throughGateway(name, args);
  }
}

function heapBytes(): number {
  assert(gc, 'Run node with --expose-gc.');
  gc();
  return process.memoryUsage().heapUsed;
}

/** Each has heard the user, and made three calls. Three times as many as are kept must cost no more. */
async function* idleSessions(): AsyncGenerator<Result> {
  const { guard, calls } = await callsThrough(await sqliteStore({ folder: scratchFolder() }));
  const converse = async (index: number): Promise<void> => {
    const session = await guard.session({ id: `idle-${index}`, user: `idle${index}@example.com` });
    await session.userSaid(`Please send order ${index} to the team, and copy manager${index}@example.org.`);
    for (const step of [0, 1, 2]) requireExecuted(await session.call(pick(calls, 3 * index + step), send));
  };
  const before = heapBytes();
  await repeat(converse, 0, sessionsKept, 64);
  const perSession = (heapBytes() - before) / sessionsKept;
  yield { kind: 'bound', work: 'An idle session', unit: 'KB', ours: perSession / 1e3, limit: 10 };
  await repeat(converse, sessionsKept, 2 * sessionsKept, 64);
  const work = '30,000 idle sessions, of which 10,000 are kept';
  yield { kind: 'bound', work, unit: 'MB', ours: (heapBytes() - before) / 1e6, limit: (10e3 * sessionsKept) / 1e6 };
  await guard.close();
}

async function* gateway(): AsyncGenerator<Result> {
  if (process.platform !== 'linux') {
    yield { kind: 'skipped', work: "The gateway's memory", why: 'it is read from /proc' };
    return;
  }
  for (const rulesEach of [1, 5]) {
    const tools = toolsOf(200).map((tool) => ({ ...tool, rules: tool.rules.slice(0, rulesEach) }));
    const calls = allowedCalls(tools, 4096);
    const client = await Client.start(new Project(tools).gateway('sqlite'), tools.length);
    const row = { kind: 'bound', unit: 'MB', limit: 120 } as const;
    const work = `Gateway, 200 tools, ${(200 * rulesEach).toLocaleString('en')} rules`;
    yield { ...row, work: `${work}, at its first tool list`, ours: client.peakBytes() / 1e6 };
    await repeat((index) => client.call(pick(calls, index)), 0, 10_000);
    yield { ...row, work: `${work}, after 10,000 calls`, ours: client.peakBytes() / 1e6 };
    await client.stop();
  }
}

const oneTool = toolsOf(1);
const firstCall = pick(allowedCalls(oneTool, 20), 0);
const allowed = JSON.parse(firstCall.args) as object;

function* largeCalls(): Generator<[name: string, args: string, status: string]> {
  const filled = (filling: Filling, key: string): string => {
    const large = JSON.parse(pick(callsOf(oneTool, 1, 0.97 * maxJsonBytes, filling), 0).args) as Record<
      string,
      unknown
    >;
    return JSON.stringify({ ...allowed, [key]: large[key] });
  };
  yield ['one text', filled('text', 'body'), 'executed'];
  yield ['records', filled('records', 'items'), 'executed'];
  const least = times(maxJsonContainers - 2, (id) => ({ id, name: id.toString(36).padStart(6, 'x') }));
  yield ['as many records as may be', JSON.stringify({ ...allowed, items: least }), 'executed'];
  const keys = times(1_300_000, (key) => `"k${key}":0`);
  yield ['distinct keys, refused by the schema', `{${keys.join()}}`, 'denied'];
  const shapes = times(maxJsonContainers - 2, (n) => `{"a${n % 79}":0,"c${n % 83}":0,"b${n % 89}":0}`);
  yield ['records of distinct shapes, refused by the schema', `{"more":[${shapes.join()}]}`, 'denied'];
  yield ['empty objects, refused unparsed', `{"items":[${'{},'.repeat(maxJsonBytes / 3 - 10)}{}]}`, 'denied'];
}

function largeCall(name: string, args: string, expected: string): Result {
  const folder = scratchFolder();
  const [settings, text] = [join(folder, 'settings.json'), join(folder, 'arguments.json')];
  writeFileSync(settings, JSON.stringify({ policy: policyOf(oneTool), tools: oneTool, firstCall }));
  writeFileSync(text, args);
  const output = execFileSync(process.execPath, [programFile('large-call.js'), settings, text], { encoding: 'utf8' });
  const { status, bytes } = JSON.parse(output) as { status: string; bytes: number };
  assert.equal(status, expected);
  return { kind: 'bound', work: `A call of 16 MiB: ${name}`, unit: 'MB', ours: bytes / 1e6, limit: largeCallLimit };
}

async function throughGateway(name: string, args: string): Promise<Result> {
  const client = await Client.start(new Project(oneTool).gateway('sqlite'), 1);
  const before = client.peakBytes();
  await client.call({ tool: firstCall.tool, args });
  const ours = (client.peakBytes() - before) / 1e6;
  await client.stop();
  return { kind: 'bound', work: `The same through the gateway: ${name}`, unit: 'MB', ours, limit: largeCallLimit };
}
