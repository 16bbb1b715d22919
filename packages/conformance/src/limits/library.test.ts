import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { project } from '../command/test/project.js';
import { capped } from './test/capped.js';

const refusals = {
  'aliases of lists': 'aliases expanded',
  'aliases in merges': 'aliases expanded',
  'aliases of long text': 'aliases expanded',
  'aliases of many values': 'at most 250,000 values',
  'dense YAML': 'at most 300,000 colons, commas',
  'blank lines': 'p.yaml:1000002:1: A policy can hold at most 1,000,000 words',
  'bare commas': 'p.yaml:1:300004: A policy can hold at most 300,000 colons, commas',
  'fewer bare commas': 'p.yaml:1:6: This is not valid YAML: Unexpected ,',
  'bad escapes': 'p.yaml:1:5: In double quotes',
  'mistaken values': 't0.in[0]: An item of "in" has no value',
  'YAML noise': 'p.yaml:2:1: This is not valid YAML',
  'a long policy file': 'at most 4 MiB',
  'listed tools': 'at most 10,000 tools',
  rules: 'the limit is 50000',
  'rules times tools': 'rules[5000]: With this rule, the policy has more than 1,000,000 pairs',
  errors: 'And 800 more',
  conditions: 'at most 64 conditions',
  'items of a test': 'the limit is 100000',
  'a long pattern': 'the limit is 4096',
  'a long id': 'the limit is 200',
  'a long field path': 'at most 1024 characters',
  'a long tool name': '1 to 128 visible ASCII characters',
  'a deep schema': 'more than 64 levels',
  'a long schema': 'exceed 16 MiB',
  'repeats in a schema': 'repeats too much',
  'lookarounds in a schema': 'more than 13 lookarounds',
  'long arguments': 'exceed 16 MiB',
  'deep arguments': 'more than 64 levels',
  'many values': 'more than 2,000,000 values',
  'many objects': 'more than 500,000 objects',
  'arguments that share their parts': 'must not',
  'a long user name': '1 to 4096 characters',
  'a long message': 'at most 16 MiB',
};

test('a policy, a schema or a call past a limit is refused, in little memory', { timeout: 120_000 }, async () => {
  const { folder, env } = project();
  const child = capped([fileURLToPath(new URL('test/attempts.mjs', import.meta.url))], { cwd: folder, env });
  const lines = (await text(child.stdout)).trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toEqual(
    Object.entries(refusals).map(([name, cause]) => [name, expect.stringContaining(cause)]),
  );
});
