// Each limit is tried at its bound, and one past it.
import { checkPolicy } from '@securetoolkit/guard';
import { parsePolicy } from '@securetoolkit/policy-file';
import { describe, expect, test } from 'vitest';
import { office, summary } from '../../../guard/test/office.js';

const long = (length: number) => 'a'.repeat(length);
const names = (count: number) => Array.from({ length: count }, (_, index) => `t${index}`);
const keyed = (count: number, value: unknown) => Object.fromEntries(names(count).map((name) => [name, value]));
const nested = (levels: number) => names(levels - 1).reduce((not) => ({ not }), {});
const read = { effect: 'read' };
const base = { version: 1, tools: { t0: read }, rules: [{ id: 'all', allow: '*' }] };

describe('a policy', () => {
  const rule = (written: object) => ({ rules: [{ id: 'r', deny: 't0', ...written }] });
  const testOf = (condition: object) => rule({ when: { a: condition } });

  test.each<[string, number, (size: number) => object, string]>([
    ['tools', 10_000, (size) => ({ tools: keyed(size, read) }), '10,000 tools'],
    [
      'rules over 1,000 tools',
      1000,
      (size) => ({ tools: keyed(1000, read), rules: names(size).map((id) => ({ id, allow: '*' })) }),
      '1,000,000 pairs',
    ],
    ['conditions', 64, (size) => rule({ when: keyed(size, { equals: 1 }) }), '64 conditions'],
    ['items of a test', 100_000, (size) => testOf({ in: names(size) }), 'limit is 100000'],
    ['a pattern', 4096, (size) => testOf({ matches: long(size) }), 'limit is 4096'],
    ['a glob', 4096, (size) => testOf({ glob: long(size) }), 'limit is 4096'],
    ['repeats of 1,000 steps', 49, (size) => testOf({ matches: 'a{1000}'.repeat(size) }), 'pattern'],
    ['a field path', 1024, (size) => rule({ when: { [long(size)]: { equals: 1 } } }), '1024 characters'],
    ['an id', 200, (size) => rule({ id: long(size) }), 'limit is 200'],
    ['a name', 128, (size) => ({ tools: { [long(size)]: read } }), '128 visible'],
    ['resources', 16, (size) => ({ tools: { t0: { ...read, resources: names(size) } } }), 'limit is 16'],
    ['days of a limit', 366, (size) => ({ rules: [{ id: 'r', limit: 't0', max: 1, per: `${size}d` }] }), '366d'],
  ])('%s: %d', (_, most, change, cause) => {
    const errorsAt = (size: number) => checkPolicy({ ...base, ...change(size) }).errors.map(({ message }) => message);
    expect([errorsAt(most), errorsAt(most + 1)]).toEqual([[], [expect.stringContaining(cause)]]);
  });

  test('stops at 1,000 errors', () => {
    const errorsOf = (count: number) => checkPolicy({ ...base, ...keyed(count, 1) }).errors.length;
    expect([errorsOf(999), errorsOf(1001)]).toEqual([999, 1000]);
  });

  const hundredfold = (value: string) => `a: &a ${value}\nb: [${'*a,'.repeat(99)}]`;
  test.each<[string, number, (size: number) => string, string]>([
    ['bytes', 4 * 2 ** 20, (size) => 'a: 1 #'.padEnd(size, 'x'), '4 MiB'],
    ['levels', 16, (size) => `a: ${'['.repeat(size)}${']'.repeat(size)}`, 'more than 16 deep'],
    ['values in each of 100 lists', 2498, (size) => hundredfold(`[${'0,'.repeat(size)}]`), '250,000 values'],
    ['characters in each of 100 texts', 79_999, (size) => hundredfold(long(size)), '8,000,000 characters'],
  ])('file, %s: %d', (_, most, textOf, cause) => {
    // At the bound the YAML is read, and only then is it found to be no policy.
    expect(() => parsePolicy(textOf(most), 'p.yaml')).toThrow('"version: 1"');
    expect(() => parsePolicy(textOf(most + 1), 'p.yaml')).toThrow(cause);
  });
});

describe('a schema', () => {
  const patterned = (pattern: string) => ({ properties: { a: { type: 'string', pattern } } });

  test.each<[string, number, (size: number) => object, string]>([
    ['levels', 64, nested, '64 levels'],
    ['lookarounds', 13, (size) => patterned(names(size).reduce((all, name) => `${all}(?=${name})`, '')), '13 look'],
    ['repeats of 10,000 steps', 24, (size) => patterned(`(?:a{10000}){${size}}`), 'repeats too much'],
  ])('%s: %d', (_, most, schemaOf, cause) => {
    const errorsAt = (size: number) =>
      checkPolicy(base, [{ name: 't0', inputSchema: schemaOf(size) }]).errors.map(({ message }) => message);
    expect([errorsAt(most), errorsAt(most + 1)]).toEqual([[], [expect.stringContaining(cause)]]);
  });
});

describe('a call', () => {
  async function outcomeOf(args: unknown, { tool = {}, rules = base.rules, inputSchema = {}, resources = [] } = {}) {
    const policy = { ...base, tools: { t0: { ...read, ...tool } }, rules };
    const { session, run } = await office({ policy, tools: [{ name: 't0', inputSchema }] }, { resources });
    return summary(await session.call({ tool: 't0', args }, run));
  }

  test.each<[string, number, (size: number) => Promise<string>]>([
    ['levels', 64, (size) => outcomeOf(nested(size))],
    ['an integer', 2 ** 53 - 1, (size) => outcomeOf(`{"a":${size}}`)],
    ['values', 2_000_000, (size) => outcomeOf({ a: Array(size - 1).fill(0) })],
    ['objects and lists', 500_000, (size) => outcomeOf(`{"a":[${Array(size - 2).fill('[]')}]}`)],
    ['resources', 16, (size) => outcomeOf({ a: names(size) }, { tool: { resources: ['a'] }, resources: names(16) })],
    [
      'a value of a short format',
      320,
      (size) =>
        outcomeOf(
          { a: '@example.com'.padStart(size, 'a') },
          { inputSchema: { properties: { a: { type: 'string', format: 'email' } } } },
        ),
    ],
  ])('%s: %d', async (_, most, attempt) => {
    expect([await attempt(most), await attempt(most + 1)]).toEqual(['executed', 'denied: invalid-arguments']);
  });

  test.each(['user', 'tenant', 'id'])("its session's %s: 4096", async (key) => {
    await expect(office({}, { [key]: long(4096) })).resolves.toHaveProperty('session');
    await expect(office({}, { [key]: long(4097) })).rejects.toThrow('4096 characters');
  });

  test("its session's resources: 16", async () => {
    await expect(office({}, { resources: names(17) })).rejects.toThrow('at most 16');
  });
});
