import { describe, expect, it } from 'vitest';
import { failureOf } from '../../foundation/test/failures.js';
import { requestOf, toolWith } from '../test/fixtures.js';
import { explainArguments } from './index.js';

const tagged = (kind: string, name: string) => ({
  type: 'object',
  properties: { kind: { const: kind }, [name]: { type: 'number' } },
  required: [name],
});
const { definition } = toolWith({
  inputSchema: {
    required: ['to'],
    properties: {
      to: { type: 'array', items: { type: 'string', format: 'email' } },
      subject: { anyOf: [{ type: 'string', maxLength: 3 }, { type: 'null' }] },
      payment: { oneOf: [tagged('card', 'number'), tagged('bank', 'account')] },
      folder: {},
    },
  },
  resourcePaths: ['folder'],
});
const explain = (claim) => {
  const found = explainArguments(definition, claim);
  return found && `${found.path}: ${found.problem}`;
};

const inLists = (count: number, value: unknown) => Array.from({ length: count }).reduce((inner) => [inner], value);

describe('an explanation', () => {
  it.each([
    [{}, undefined],
    [{ subjcet: 'secret' }, 'subjcet: is not an argument of this tool'],
    [{ Subject: 'secret' }, 'Subject: must be written "subject"'],
    [{ to: ['a@example.com', 'secret'] }, 'to[1]: must match format "email"'],
    [{ subject: 7 }, 'subject: must be string or null'],
    [{ subject: 'secret' }, 'subject: must NOT have more than 3 characters'],
    [{ payment: { kind: 'bank', account: 'secret', number: 1 } }, 'payment.account: must be number'],
    [{ payment: { kind: 'bank' } }, 'payment.account: is required'],
    [{ payment: { kind: 'secret' } }, 'payment.kind: must be one of the allowed values'],
    [{ folder: [{ n: NaN }] }, 'folder[0].n: is not a JSON value'],
    [
      { folder: 'Secret' },
      'folder: must name at most 16 resources, each of up to 64 lower-case letters, digits and inner hyphens',
    ],
    [{ 'a\n\u202e': 1 }, '["a\\n\\u202e"]: is not an argument of this tool'],
    [{ ['k'.repeat(999)]: 1 }, `["${'k'.repeat(64)}..."]: is not an argument of this tool`],
  ])('names the first thing wrong (%#)', (change, words) =>
    expect(explain({ arguments: { to: [], ...change } })).toBe(words),
  );

  it('reads text too, without quoting it', () => {
    expect(explain({ argumentsText: '{}' })).toBe('to: is required');
    expect(explain({ argumentsText: '{secret' })).toBe('arguments: is not valid JSON');
  });

  it.each([
    [{}, 'arguments: must be given'],
    [{ arguments: {}, argumentsText: '{}' }, 'arguments: must be given either as a value or as JSON text'],
    [{ arguments: [] }, 'arguments: must be a JSON object'],
    [{ argumentsText: '{"a":1,"a":1}' }, 'arguments: must not repeat a key in one object'],
    [{ arguments: { a: { b: 2 ** 53 } } }, 'a.b: holds an integer too large to be exact (beyond 2^53 - 1)'],
    [{ arguments: { a: '\ud800' } }, 'a: holds half of a Unicode surrogate pair'],
    [{ arguments: { ['k'.repeat(64)]: NaN } }, `${'k'.repeat(64)}: is not a JSON value`],
    [{ arguments: { '\u00e9.a': NaN } }, '["\\u00e9.a"]: is not a JSON value'],
    [{ arguments: { a: inLists(13, NaN) } }, `a${'[0]'.repeat(13)}: is not a JSON value`],
    [{ arguments: { a: inLists(64, 1) } }, 'a: must not be nested more than 64 levels deep'],
  ])('says what is wrong with the JSON itself (%#)', (claim, words) => expect(explain(claim)).toBe(words));

  it.each([
    [{ properties: { a: { type: 'null' }, z: { const: 1 } } }, { a: 0, z: 0 }, 'z', 'must be the one allowed value'],
    [
      { properties: { a: { type: 'null' }, z: { enum: [1] } } },
      { a: 0, z: 0 },
      'z',
      'must be one of the allowed values',
    ],
    [{ propertyNames: { maxLength: 1 } }, { ab: 1 }, 'ab', 'is not an allowed key'],
    [{ items: { properties: { a: true } } }, [{}, { b: 1 }], '[1].b', 'is not an argument of this tool'],
    [{ additionalProperties: { items: { type: 'null' } } }, { 0: [1] }, '0[0]', 'must be null'],
    [{ additionalProperties: { type: 'null' } }, { 'a/~': 1 }, '["a/~"]', 'must be null'],
    [{ anyOf: [{ type: 'null' }, { items: { type: 'string' } }, { minItems: 2 }] }, [1], '[0]', 'must be string'],
    [{ anyOf: [tagged('a', 'x'), { properties: { x: { type: 'null' } } }] }, { kind: 'b', x: 1 }, 'x', 'must be null'],
    [{ oneOf: [{ required: ['a'] }, { required: ['b'] }] }, {}, 'a', 'is required'],
  ])('follows %j to the place', (schema, value, path, problem) => {
    const { definition } = toolWith({ inputSchema: { properties: { value: schema } } });
    expect(explainArguments(definition, { arguments: { value } })).toEqual({
      path: path.startsWith('[') ? `value${path}` : `value.${path}`,
      problem,
    });
  });

  it('takes only a sealed definition', () => {
    expect(failureOf(() => explainArguments({ ...definition } as never, { arguments: {} }))).toBe('notSealed: tool');
  });

  it("does not pass off the caller's own error as a fault in the arguments", () => {
    const value = {
      get a() {
        throw new RangeError('from a getter');
      },
    };
    expect(() => explain({ arguments: value })).toThrow(RangeError);
    expect(() => requestOf(value)).toThrow(RangeError);
  });

  it('shows where a list that is too long stands', () => {
    expect(explain({ arguments: { a: inLists(11, new Array(2 ** 25)) } })).toBe(
      `a${'[0]'.repeat(11)}: must not exceed 16 MiB`,
    );
  });

  it('says when the fault is in the schema', () => {
    expect(explainArguments(toolWith({ inputSchema: { type: 7 } }).definition, { arguments: {} })).toEqual({
      path: 'arguments',
      problem: "cannot be checked, as this tool's schema is unusable",
    });
  });
});
