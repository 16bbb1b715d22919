import { describe, expect, it } from 'vitest';
import { toolWith } from '../../test/fixtures.js';
import { explainArguments } from '../index.js';

const cases: [schema: object, fitting: unknown[], unfitting: unknown[], problem: string][] = [
  [{ const: { a: [1] } }, [{ a: [1] }], [{ a: [2] }, 1, null], 'must be the one allowed value'],
  [{ enum: [1, null, [2], { a: 3 }] }, [1, null, [2], { a: 3 }], ['1', [3], {}], 'must be one of the allowed values'],
  [
    { uniqueItems: true },
    [[], [1, 2], [1, '1'], [0, null, false], ['a', 'b'], 'aa'],
    [
      [1, 1],
      [2, 1, 2],
      ['a', 'a'],
      [1, 'a', 'a'],
      ['a', 1, 'a'],
      [null, null],
    ],
    'must not repeat an item',
  ],
  [{ uniqueItems: false, maxItems: 2 }, [[1, 1]], [[1, 1, 1]], 'must NOT have more than 2 items'],
  [{ multipleOf: 3 }, [0, -6, 9, 3e21, 'a'], [1, -4, 1.5, 1e21], 'must be a multiple of the step in its schema'],
  [{ multipleOf: 0.25 }, [1, 0.75, -12.5, 100], [0.3, 0.125, 12.51], 'must be a multiple of the step in its schema'],
  [{ multipleOf: 0.1 }, [1, 3, 0.3], [0.05], 'must be a multiple of the step in its schema'],
  [{ multipleOf: 1e21 }, [2e21], [5, 1.5e21], 'must be a multiple of the step in its schema'],
  [
    { contains: { const: 1 } },
    [[1], [0, 1, 1], 'a'],
    [[], [0]],
    'must hold the right number of items of the kind that its schema asks for',
  ],
  [
    { contains: true, minContains: 2, maxContains: 3 },
    [
      [0, 0],
      [0, 0, 0],
    ],
    [[0], [0, 0, 0, 0]],
    'must hold the right number of items of the kind that its schema asks for',
  ],
  [{ format: 'date' }, ['2024-02-29'], ['2023-02-29'], 'must match format "date"'],
  [{ format: 'time' }, ['10:00:00Z'], ['25:00:00Z'], 'must match format "time"'],
  [{ format: 'duration' }, ['P1D'], ['1D'], 'must match format "duration"'],
  [{ format: 'hostname' }, ['example.com'], ['a b'], 'must match format "hostname"'],
  [{ format: 'ipv4' }, ['192.0.2.1'], ['192.0.2'], 'must match format "ipv4"'],
  [{ format: 'ipv6' }, ['2001:db8::1'], [':::'], 'must match format "ipv6"'],
  [{ format: 'uuid' }, ['00000000-0000-4000-8000-000000000000'], ['0'], 'must match format "uuid"'],
  [{ format: 'email' }, ['@b.test'.padStart(320, 'a')], ['@b.test'.padStart(321, 'a')], 'must match format "email"'],
  [{ format: 'duration', pattern: '^\\d' }, ['1D'], ['P1D'], 'must match pattern "^\\d"'],
  [{ type: 'string', nullable: false }, ['a'], [null], 'must be string'],
  [{ type: ['string', 'null'], nullable: false }, [null], [1], 'must be string or null'],
  [{ not: { type: 'string' } }, [1], ['a'], 'must NOT be valid'],
  [{ oneOf: [{ minimum: 5 }, { minimum: 1 }, { minimum: 2 }] }, [1], [2], 'must match exactly one schema in oneOf'],
  [{ anyOf: [{ const: 1 }, { type: 'string' }] }, [1], [2], 'must be string'],
  [{ anyOf: [{ type: 'string' }, { minimum: 5 }, { maximum: 0 }] }, [5], [2], 'must be >= 5'],
  [{ anyOf: [{ const: 1 }, { const: 2 }] }, [2], [3], 'must be one of the allowed values'],
  [{ if: { minimum: 0 }, then: { const: 1 } }, [-1, 1], [2], 'must be the one allowed value'],
  [{ prefixItems: [true], unevaluatedItems: false }, [[1]], [[1, 2]], 'must NOT have more than 1 items'],
];

describe('a keyword', () => {
  it.each(cases)('%j takes what fits, and says why the rest does not', (schema, fitting, unfitting, problem) => {
    const { definition } = toolWith({ inputSchema: { properties: { value: schema } } });
    const explain = (value: unknown) => explainArguments(definition, { arguments: { value } });
    expect(fitting.map(explain)).toEqual(fitting.map(() => undefined));
    expect(unfitting.map(explain)).toEqual(unfitting.map(() => ({ path: 'value', problem })));
  });
});
