import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createGuard, memoryStore, type Condition, type Rule } from '@securetoolkit/guard';
import { requireExecuted, scratchFolder, send } from '../guarded.js';
import type { Result } from '../result.js';
import { pick, seriesOf, times, type Operation } from '../rounds.js';

const folder = scratchFolder();
for (let index = 0; index < 100; index++) mkdirSync(join(folder, `team${index}/notes`), { recursive: true });

interface Case {
  readonly size: number;
  readonly rules: (size: number) => Rule[];
  /** An argument that is allowed, by what the rules list at `position`. */
  readonly value: (position: number, index: number) => string;
}

const allowIf = (value: Condition, id = 'allowed'): Rule => ({ id, allow: 'look', when: { value } });

const cases: Record<string, Case> = {
  'values in a list': {
    size: 1000,
    rules: (size) => [allowIf({ in: times(size, (at) => `account-${at}`) })],
    value: (at) => `account-${at}`,
  },
  globs: {
    size: 10,
    rules: (size) => [allowIf({ glob: times(size, (at) => `team${at}/**/*.{md,txt}`) })],
    value: (at, index) => `team${at}/notes/2027/meeting-${index}.md`,
  },
  patterns: {
    size: 10,
    rules: (size) => times(size, (at) => allowIf({ matches: `^TEAM${at}-\\d+$` }, `rule-${at}`)),
    value: (at, index) => `TEAM${at}-${index}`,
  },
  'folders, with the path resolved on disk': {
    size: 10,
    rules: (size) => [allowIf({ within: times(size, (at) => join(folder, `team${at}`)) })],
    value: (at, index) => join(folder, `team${at}/notes/meeting-${index}.md`),
  },
  hosts: {
    size: 10,
    rules: (size) => [allowIf({ host: times(size, (at) => `*.team${at}.example`) })],
    value: (at, index) => `https://docs.team${at}.example/pages/${index}?view=full`,
  },
  'mail domains': {
    size: 10,
    rules: (size) => [allowIf({ domain: times(size, (at) => `team${at}.example`) })],
    value: (at, index) => `person${index}@team${at}.example`,
  },
  'rules on one tool': {
    size: 1000,
    rules: (size) => times(size, (at) => allowIf({ equals: `account-${at}` }, `rule-${at}`)),
    value: (at) => `account-${at}`,
  },
};

export async function* measure(): AsyncGenerator<Result> {
  for (const [name, given] of Object.entries(cases)) {
    const sizes: Record<string, Operation> = {};
    for (const size of [given.size, 10 * given.size]) sizes[size.toLocaleString('en')] = await calling(given, size);
    yield await seriesOf(`Whole call: ${name}`, sizes, { rounds: 5, warmUp: 2000 });
  }
}

async function calling({ rules, value }: Case, size: number): Promise<Operation> {
  const guard = await createGuard({
    policy: { version: 1, tools: { look: { effect: 'read' } }, rules: rules(size) },
    tools: [{ name: 'look', inputSchema: { type: 'object', properties: { value: { type: 'string' } } } }],
    store: memoryStore(),
  });
  const session = await guard.session({ id: 'chat', user: 'ada' });
  const calls = times(1024, (index) => ({ tool: 'look', args: { value: value((index * 7919) % size, index) } }));
  return (index) => session.call(pick(calls, index), send).then(requireExecuted);
}
