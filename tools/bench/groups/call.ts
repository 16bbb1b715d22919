import assert from 'node:assert/strict';
import { createGuard, memoryStore, type Session, type Store } from '@securetoolkit/guard';
import { allowedCalls, requireExecuted, scratchFolder, send, sessionsOf } from '../guarded.js';
import { casl, cedar } from '../peers/engines.js';
import { bareDecision, libraryStack } from '../peers/stacks.js';
import type { Result } from '../result.js';
import { interleave, pick } from '../rounds.js';
import { callsOf, policyOf, toolsOf, type Filling } from '../workload.js';

const sizes: readonly [name: string, bytes: number, count: number, filling?: Filling][] = [
  ['200 B', 200, 4096],
  ['10 KB of records', 1e4, 256, 'records'],
  ['10 KB of text', 1e4, 256, 'text'],
  ['1 MB of records', 1e6, 16, 'records'],
  ['1 MB of text', 1e6, 16, 'text'],
];

const tools = toolsOf(20);
const peers = {
  bare: bareDecision(tools, cedar(tools)),
  cedar: libraryStack(tools, cedar(tools)),
  casl: libraryStack(tools, casl(tools)),
};

async function open(store: Store, protect: string[] = []): Promise<Session[]> {
  return sessionsOf(await createGuard({ policy: policyOf(tools), tools, store, protect }), 61);
}

export async function* measure(): AsyncGenerator<Result> {
  const sessions = await open(memoryStore());
  for (const [size, bytes, count, filling] of sizes) {
    for (const [index, call] of callsOf(tools, count, bytes, filling).entries()) {
      const { status } = await pick(sessions, index).call(call, send);
      for (const peer of Object.values(peers))
        assert.equal(status, (await peer(call, send)) ? 'executed' : 'denied', 'A peer decided otherwise.');
    }

    const calls = allowedCalls(tools, count, bytes, filling);
    const cost = await interleave(
      {
        ours: (index) => pick(sessions, index).call(pick(calls, index), send).then(requireExecuted),
        bare: (index) => peers.bare(pick(calls, index)),
        cedar: (index) => peers.cedar(pick(calls, index), send).then(assert),
        casl: (index) => peers.casl(pick(calls, index), send).then(assert),
      },
      bytes === 200 ? { milliseconds: 250, rounds: 15, warmUp: 20_000 } : {},
    );
    const row = { kind: 'comparison', work: `Whole call, ${size}`, unit: 'µs', ours: cost.ours } as const;
    yield { ...row, peer: 'JSON.parse, ajv, Cedar', theirs: cost.bare, ...(bytes === 200 && { required: 2, goal: 4 }) };
    yield { ...row, peer: 'Libraries with Cedar', theirs: cost.cedar, required: 2 };
    yield { ...row, peer: 'Libraries with CASL', theirs: cost.casl, goal: 2 };
  }
  yield* variants();
}

/** What a call id adds, and what it costs to keep calls from the files of a store on disk and of the policy. */
async function* variants(): AsyncGenerator<Result> {
  const calls = allowedCalls(tools, 4096);
  const plain = await open(memoryStore());
  const folder = scratchFolder();
  const onDisk = Object.assign(memoryStore(), { paths: [`${folder}/state`] });
  const protecting = await open(onDisk, [`${folder}/securetoolkit.yaml`, `${folder}/securetoolkit.lock`]);
  const cost = await interleave(
    {
      'with a call id': (index) => {
        const { tool, args } = pick(calls, index);
        return pick(plain, index)
          .call({ id: `call_${index}`, tool, args }, send)
          .then(requireExecuted);
      },
      'with path protection': (index) => pick(protecting, index).call(pick(calls, index), send).then(requireExecuted),
      bare: (index) => peers.bare(pick(calls, index)),
    },
    { warmUp: 10_000 },
  );
  for (const variant of ['with a call id', 'with path protection'] as const) {
    const [work, peer] = [`Whole call, 200 B, ${variant}`, 'JSON.parse, ajv, Cedar'];
    yield { kind: 'comparison', work, unit: 'µs', ours: cost[variant], peer, theirs: cost.bare };
  }
}
