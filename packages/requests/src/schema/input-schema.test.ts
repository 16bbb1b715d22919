import { describe, expect, it } from 'vitest';
import { failureOf } from '../../../foundation/test/failures.js';
import { requestOf, toolWith } from '../../test/fixtures.js';
import { copyArguments, schemaProblem } from '../index.js';

const fits = (schema, value) => {
  const outcome = failureOf(() => requestOf({ value }, toolWith({ inputSchema: { properties: { value: schema } } })));
  expect(['accepted', 'schemaViolation: arguments']).toContain(outcome);
  return outcome === 'accepted';
};

describe('a schema', () => {
  it.each([
    ['coerces nothing', { type: 'number' }, 1, '1'],
    ['ignores $async', { $async: true, type: 'number' }, 1, 'a'],
    [
      'ignores unknown keywords and formats',
      { id: 'x', 'x-ui': 1, nullable: true, examples: 'a', format: 'odd', minLength: 1 },
      'a',
      '',
    ],
    ['honours OpenAPI nullable', { type: 'string', nullable: true }, null, 1],
    ['keeps patterns apart', { prefixItems: [{ pattern: '^a$' }, { pattern: '^b$' }] }, ['a', 'b'], ['a', 'a']],
    ['takes patterns that are not valid in Unicode mode', { pattern: '^[\\w-.]+\\@$' }, 'a-.@', ' @'],
    [
      'checks __proto__',
      JSON.parse('{"properties":{"__proto__":{"type":"number"}}}'),
      JSON.parse('{"__proto__":1}'),
      JSON.parse('{"__proto__":"a"}'),
    ],
    ['requires own keys', { required: ['toString'] }, { toString: 1 }, {}],
    [
      'compares any keys',
      { enum: [{ valueOf: 1, constructor: {} }] },
      { constructor: {}, valueOf: 1 },
      { valueOf: 2, constructor: {} },
    ],
    ['finds repeats in any key order', { uniqueItems: true }, [1, '1', { a: 1 }], [{ a: 1, b: 2 }, 0, { b: 2, a: 1 }]],
    ['divides decimals exactly', { multipleOf: 0.01 }, 19.99, 0.001],
    ['asserts email', { format: 'email' }, 'ada@example.com', 'ada'],
    ['asserts date-time', { format: 'date-time' }, '2024-02-29T10:00:00Z', '2023-02-29T10:00:00Z'],
    ['asserts uri', { format: 'uri' }, 'https://example.com/é?a[]=1', 'https://example.com/\n'],
  ])('%s', (_, schema, good, bad) => expect([fits(schema, good), fits(schema, bad)]).toEqual([true, false]));

  it('adds no defaults', () => {
    expect(copyArguments(requestOf({}, toolWith({ inputSchema: { properties: { a: { default: 1 } } } })))).toEqual({});
  });

  it('cannot be reached through its $id from another tool', () => {
    const $id = 'https://example.com/shared';
    const [first, second] = ['a', 'b'].map((name) => toolWith({ inputSchema: { $id, required: [name] } }));
    expect([failureOf(() => requestOf({ a: 1 }, first)), failureOf(() => requestOf({ b: 1 }, second))]).toEqual([
      'accepted',
      'accepted',
    ]);
    expect(schemaProblem({ $ref: $id })).toMatch(/not in this schema/);
  });

  it.each([
    [{ properties: { a: 'string' } }, /^properties\.a must be a schema/],
    [{ properties: { a: { type: 'text' } } }, /does not compile.*text/],
    [{ properties: { a: { $ref: '#/$defs/gone' } } }, /^properties\.a refers to something/],
    [{ properties: { a: { pattern: '(a)\\1' } } }, /backreference/],
    [{ properties: { a: { contains: { minimum: 'a' } } } }, /does not compile/],
    [{ required: [1] }, /^required must list names/],
    [{ $schema: 'https://example.com/dialect' }, /draft-07 or 2020-12/],
    [{ $ref: '#' }, /itself/],
    [{ anyOf: [{ type: 'string' }, { not: { $ref: '#' } }] }, /itself/],
  ])('that is broken registers, then fails every request (%#)', (inputSchema, problem) => {
    const tool = toolWith({ inputSchema });
    expect(schemaProblem(inputSchema)).toMatch(problem);
    for (const value of [{}, { a: 1 }])
      expect(failureOf(() => requestOf(value, tool))).toBe('unusableSchema: inputSchema');
  });
});

// Done the usual way, each of these would run for hours.
describe('hostile arguments', () => {
  it('cannot make uniqueItems quadratic', () => {
    expect(
      fits(
        { uniqueItems: true },
        Array.from({ length: 200_000 }, (_, index) => [index]),
      ),
    ).toBe(true);
  });

  it.each(['email', 'hostname', 'duration', 'date-time', 'ipv6', 'uri'])('cannot stall the format %s', (format) => {
    expect(fits({ format }, `${'a.'.repeat(500_000)} `)).toBe(false);
  });

  const again = { $ref: '#/properties/value' };
  const step = (last = 'number') => ({ properties: { inner: again, last: { type: last } } });

  it.each([
    { allOf: [step(), step()] },
    { oneOf: [step('string'), step()] },
    { ...step(), not: step('string') },
    { if: step(), then: step() },
    { ...step(), patternProperties: { inner: again } },
    { ...step(), dependentSchemas: { inner: step() } },
    { ...step(), dependencies: { inner: step() } },
  ])('cannot make a schema that visits each level twice exponential (%#)', (schema) => {
    expect(
      fits(
        schema,
        Array.from({ length: 50 }).reduce((inner) => ({ inner, last: 1 }), { last: 1 }),
      ),
    ).toBe(true);
  });

  it('cannot make a recursive contains exponential', () => {
    expect(
      fits(
        { items: again, contains: again },
        Array.from({ length: 50 }).reduce((inner) => [inner], 1),
      ),
    ).toBe(true);
  });

  it('cannot make a recursive union exponential', () => {
    const branch = (last: string) => ({ properties: { inner: { $ref: '#/properties/value' }, last: { type: last } } });
    const schema = { anyOf: [branch('string'), branch('number')] };
    const chain = (end) => Array.from({ length: 60 }).reduce((inner) => ({ inner, last: 1 }), { last: end });
    expect([fits(schema, chain(1)), fits(schema, chain(null))]).toEqual([true, false]);
  });
});
