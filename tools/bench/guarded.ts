import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGuard, type Guard, type Outcome, type Session, type Store } from '@securetoolkit/guard';
import { casl } from './peers/engines.js';
import { pick, times } from './rounds.js';
import {
  callsOf,
  policyOf,
  toolsOf,
  type Arguments,
  type Filling,
  type PlainCall,
  type PlainTool,
} from './workload.js';

/** Sessions of different users. Coverage is partial, as by default, so all of them count as influenced. */
export function sessionsOf(guard: Guard, count: number, prefix = ''): Promise<Session[]> {
  return Promise.all(
    times(count, async (index) => {
      const session = await guard.session({ id: `chat-${index}`, user: `${prefix}user${index}@example.com` });
      await session.userSaid(`Please send this week's orders to the team, and copy manager${index}@example.org.`);
      return session;
    }),
  );
}

/** Those of `count` calls that the rules allow, by a peer's word. */
export function allowedCalls(
  tools: readonly PlainTool[],
  count: number,
  bytes?: number,
  filling?: Filling,
): PlainCall[] {
  const allows = casl(tools);
  return callsOf(tools, count, bytes, filling).filter(({ tool, args }) => allows(tool, JSON.parse(args) as Arguments));
}

export interface Caller {
  readonly guard: Guard;
  readonly calls: readonly PlainCall[];
  /** Makes an allowed call of 200 bytes, in one of 64 sessions. */
  readonly call: (index: number) => Promise<void>;
}

/** `prefix` gives a replica users of its own. */
export async function callsThrough(store: Store, prefix?: string): Promise<Caller> {
  const tools = toolsOf(20);
  const guard = await createGuard({ policy: policyOf(tools), tools, store });
  const [sessions, calls] = [await sessionsOf(guard, 64, prefix), allowedCalls(tools, 4096)];
  return { guard, calls, call: (index) => pick(sessions, index).call(pick(calls, index), send).then(requireExecuted) };
}

export const send = (): object => ({ sent: true });

export function requireExecuted(outcome: Outcome<unknown>): void {
  if (outcome.status !== 'executed') throw new Error(`A call was ${outcome.status}: ${outcome.message}`);
}

/** It is removed when this process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'stk-bench-'));
  process.setMaxListeners(process.getMaxListeners() + 1);
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
