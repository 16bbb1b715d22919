// Goes past one limit after another, and prints a line of JSON for each: its name, and how it was refused.
import { Buffer } from 'node:buffer';
import { writeFileSync } from 'node:fs';
import process from 'node:process';
import { createGuard, memoryStore } from '@securetoolkit/guard';
import { loadPolicy, parsePolicy } from '@securetoolkit/policy-file';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const names = (count) => times(count, (index) => `t${index}`);
const keyed = (count, value) => Object.fromEntries(names(count).map((name) => [name, value]));
const read = { effect: 'read' };

function guardOf({ count = 1, inputSchema = { type: 'object' }, ...change } = {}) {
  const policy = { version: 1, tools: keyed(count, read), rules: [{ id: 'all', allow: '*' }], ...change };
  const tools = Object.keys(policy.tools).map((name) => ({ name, inputSchema }));
  return createGuard({ policy, tools, store: memoryStore(), eager: true });
}

const rule = (written) => guardOf({ rules: [{ id: 'r', deny: 't0', ...written }] });
const pattern = (source) => guardOf({ inputSchema: { properties: { a: { type: 'string', pattern: source } } } });
const session = async (options) => (await guardOf()).session({ id: 'chat', user: 'ada', ...options });
const yaml = (text) => parsePolicy(text, 'p.yaml');
const tenfold = (first, entry) => [
  first,
  ...times(12, (level) => `k${level + 1}: &k${level + 1} ${entry(`*k${level}`)}`),
];

async function call(args) {
  const { status, reasons } = await (await session()).call({ tool: 't0', args }, () => 'ran');
  if (status === 'denied') throw new Error(reasons[0].text);
}

const attempts = {
  'aliases of lists': () => yaml(tenfold('k0: &k0 x', (alias) => `[${times(10, () => alias)}]`).join('\n')),
  'aliases in merges': () =>
    yaml(tenfold('k0: &k0 { a: x }', (alias) => `{ <<: [${times(10, () => alias)}] }`).join('\n')),
  'aliases of long text': () => yaml(`a: &a ${'x'.repeat(500_000)}\nb: [${times(5000, () => '*a')}]`),
  'aliases of many values': () =>
    yaml(`a: &a [${'{},'.repeat(1000)}]\n#${'x'.repeat(4e6)}\nb: [${'*a,'.repeat(4000)}]`),
  'dense YAML': () => yaml(`a: [${'0,'.repeat(2_000_000)}]`),
  'blank lines': () => yaml('\n'.repeat(4_000_000)),
  'bare commas': () => yaml(`a: [${','.repeat(1_900_000)}]`),
  'fewer bare commas': () => yaml(`a: [${','.repeat(299_998)}]`),
  'bad escapes': () => yaml(`a: "${'\\q'.repeat(2_000_000)}"`),
  'mistaken values': () => rule({ when: keyed(10, { in: Array(100_000).fill(null) }) }),
  'YAML noise': () => yaml(`a: 1\n${'] '.repeat(900_000)}`),
  'a long policy file': () => (writeFileSync('long.yaml', Buffer.alloc(5 * 2 ** 20, '#')), loadPolicy('long.yaml')),
  'listed tools': () => guardOf({ count: 10_001 }),
  rules: () => guardOf({ rules: names(50_001).map((id) => ({ id, allow: 't0' })) }),
  'rules times tools': () => guardOf({ count: 200, rules: names(50_000).map((id) => ({ id, allow: '*' })) }),
  errors: () => guardOf({ count: 200, rules: names(50_000).map((id) => ({ id, allow: `${id}x` })) }),
  conditions: () => rule({ when: keyed(65, { equals: 1 }) }),
  'items of a test': () => rule({ when: { a: { in: names(100_001) } } }),
  'a long pattern': () => rule({ when: { a: { matches: 'a'.repeat(4097) } } }),
  'a long id': () => rule({ id: 'a'.repeat(201) }),
  'a long field path': () => rule({ when: { ['a'.repeat(1025)]: { equals: 1 } } }),
  'a long tool name': () => guardOf({ tools: { ['a'.repeat(129)]: read } }),
  'a deep schema': () => guardOf({ inputSchema: times(50_000, () => 0).reduce((not) => ({ not }), {}) }),
  'a long schema': () => guardOf({ inputSchema: { description: 'a'.repeat(17 * 2 ** 20) } }),
  'repeats in a schema': () => pattern('((a{1000}){1000}){1000}'),
  'lookarounds in a schema': () => pattern(times(14, (index) => `(?=.{${index}})`).join('')),
  'long arguments': () => call({ a: 'a'.repeat(2 ** 24) }),
  'deep arguments': () => call(`{"a":${'['.repeat(1_000_000)}${']'.repeat(1_000_000)}}`),
  'many values': () => call(`{"a":[${'0,'.repeat(8_000_000)}0]}`),
  'many objects': () => call(`{"a":[${'{},'.repeat(1_900_000)}0]}`),
  'arguments that share their parts': () => call(times(60, () => 0).reduce((part) => ({ a: part, b: part }), {})),
  'a long user name': () => session({ user: 'a'.repeat(4097) }),
  'a long message': async () => (await session()).userSaid('a'.repeat(2 ** 24 + 1)),
};

for (const [name, attempt] of Object.entries(attempts)) {
  try {
    await attempt();
    process.stdout.write(`${JSON.stringify([name, 'accepted'])}\n`);
  } catch (error) {
    process.stdout.write(`${JSON.stringify([name, error.message])}\n`);
  }
}
