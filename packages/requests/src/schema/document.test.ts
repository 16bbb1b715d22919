import { describe, expect, it } from 'vitest';
import { failureOf } from '../../../foundation/test/failures.js';
import { requestOf, toolWith } from '../../test/fixtures.js';
import { schemaProblem } from '../index.js';

const number = { type: 'number' };
const notASchema = 'must be a schema: an object, true or false';
const dialect = '$schema must name JSON Schema draft-07 or 2020-12';

describe('a reference', () => {
  it.each<[string, object, object]>([
    ['an escaped pointer', { $ref: '#/$defs/a~1b~0c%25' }, { $defs: { 'a/b~c%': number } }],
    ['a position in a list', { $ref: '#/list/1' }, { list: [true, number] }],
    ['an anchor', { $ref: '#n' }, { $defs: { a: { $anchor: 'n', ...number } } }],
    ['an anchor of draft-07', { $ref: '#n' }, { definitions: { a: { $id: '#n', ...number } } }],
    ['a dynamic anchor', { $dynamicRef: '#n' }, { $defs: { a: { $dynamicAnchor: 'n', ...number }, b: {}, c: {} } }],
    [
      'a dynamic anchor elsewhere',
      { $dynamicRef: 'b#n' },
      { $defs: { b: { $id: 'b', $dynamicAnchor: 'n', ...number } } },
    ],
    ['a pointer, if it is recursive', { $recursiveRef: '#/$defs/a' }, { type: 'object', $defs: { a: number } }],
    ['an $id', { $ref: 'n.json' }, { $defs: { a: { $id: 'n.json', ...number } } }],
    [
      'a pointer below an $id',
      { $ref: 'n#/x' },
      { $defs: { a: { $id: 'n', x: { $ref: '#/y' }, y: number } }, y: true },
    ],
    [
      'a pointer from inside an $id',
      { $id: 'inner', allOf: [{ $ref: '#/$defs/a' }], $defs: { a: number } },
      { $defs: { a: true } },
    ],
    [
      'a reference, beside a union',
      { $ref: '#/$defs/a' },
      { anyOf: [true], $defs: { a: { $ref: '#/$defs/b' }, b: number } },
    ],
    [
      'one of two equal dynamic anchors, if it is static',
      { $ref: 'b#n' },
      { $defs: { a: { $id: 'a', $dynamicAnchor: 'n' }, b: { $id: 'b', $dynamicAnchor: 'n', ...number } } },
    ],
  ])('leads to %s', (_, value, rest) => {
    const tool = toolWith({ inputSchema: { properties: { value }, ...rest } });
    expect([1, 'a'].map((value) => failureOf(() => requestOf({ value }, tool)))).toEqual([
      'accepted',
      'schemaViolation: arguments',
    ]);
  });

  it.each([{ $ref: '' }, { $recursiveRef: '#' }])('%j leads to the root', (next) => {
    const tool = toolWith({ inputSchema: { $recursiveAnchor: true, properties: { next, n: number } } });
    expect([1, 'a'].map((n) => failureOf(() => requestOf({ next: { n } }, tool)))).toEqual([
      'accepted',
      'schemaViolation: arguments',
    ]);
  });

  it('tells an unevaluated keyword what its target evaluated', () => {
    const $defs = { a: { properties: { next: { $ref: '#/$defs/a' } } } };
    const tool = toolWith({ inputSchema: { allOf: [{ $ref: '#/$defs/a' }], unevaluatedProperties: false, $defs } });
    expect(failureOf(() => requestOf({ next: {} }, tool))).toBe('accepted');
  });
});

describe('a schema', () => {
  it.each([
    'http://json-schema.org/draft-04/schema#',
    'http://json-schema.org/draft-07/schema',
    'https://json-schema.org/draft/2019-09/schema',
    'https://json-schema.org/draft/2020-12/schema',
    'https://json-schema.org/schema',
  ])('may be in the dialect %s', ($schema) => expect(schemaProblem({ $schema })).toBeUndefined());

  it.each([
    ...['not', 'if', 'then', 'else', 'items', 'additionalItems', 'contains', 'propertyNames'],
    ...['additionalProperties', 'unevaluatedItems', 'unevaluatedProperties'],
  ])('needs a schema under %s', (keyword) => {
    for (const value of ['string', null]) expect(schemaProblem({ [keyword]: value })).toBe(`${keyword} ${notASchema}`);
  });

  it.each(['allOf', 'anyOf', 'oneOf', 'prefixItems', 'items'])('needs schemas in the list %s', (keyword) => {
    expect(schemaProblem({ [keyword]: [true, []] })).toBe(`${keyword}.1 ${notASchema}`);
  });

  it.each(['properties', 'patternProperties', 'dependentSchemas', 'dependencies', '$defs', 'definitions'])(
    'needs schemas in the map %s',
    (keyword) => expect(schemaProblem({ [keyword]: { a: 1 } })).toBe(`${keyword}.a ${notASchema}`),
  );

  it.each([
    [{ $defs: null, definitions: 'none', dependencies: { a: ['b'] } }, undefined],
    [[], 'the schema must be a JSON object'],
    [{ $schema: ['https://json-schema.org/schema'] }, dialect],
    [{ $schema: 'urn:https://json-schema.org/schema' }, dialect],
    [{ $schema: 'https://json-schema.org/schema/mine' }, dialect],
    [{ not: { $ref: '#', $dynamicRef: '#' } }, 'not has more than one kind of reference'],
    [{ not: { $ref: 1 } }, 'not has a reference that is not a string'],
    [{ not: { $ref: '#/%' } }, 'not has an $id or a reference that is not a URI'],
    [{ not: { $ref: '#gone' } }, 'not refers to something that is not in this schema'],
    [{ not: { $ref: '#/constructor' } }, 'not refers to something that is not in this schema'],
    [{ title: 'ab', default: null, not: { $ref: '#/title/0' } }, 'not refers to something that is not in this schema'],
    [{ default: null, not: { $ref: '#/default/0' } }, 'not refers to something that is not in this schema'],
    [{ $defs: { a: { $ref: '#/$defs/a' } } }, '$defs.a refers to itself without end'],
    [
      { $defs: { a: { $dynamicAnchor: 'n' }, b: { $id: 'b', $dynamicAnchor: 'n' } }, not: { $dynamicRef: '#n' } },
      'the schema has two dynamic anchors of one name',
    ],
    [
      { $recursiveAnchor: true, items: { $recursiveAnchor: true, $recursiveRef: '#' } },
      'the schema has two dynamic anchors of one name',
    ],
    [{ if: true, then: { $ref: '#' } }, 'the schema refers to itself without end'],
    [{ not: { required: ['a', 1] } }, 'not.required must list names'],
    [JSON.parse('{"not":{"dependencies":{"__proto__":["a"]}}}'), 'not.dependencies cannot depend on __proto__'],
    ...[{ contains: true }, { anyOf: [true] }, { oneOf: [true] }, { if: true }].map((inner) => [
      { not: { unevaluatedItems: false, allOf: [inner] } },
      'not.unevaluatedItems cannot be combined with contains, anyOf, oneOf or if',
    ]),
    [{ multipleOf: 0 }, 'the schema does not compile: multipleOf must be above 0'],
    [{ enum: 'ab' }, 'the schema does not compile: enum value must be ["array"]'],
    [{ uniqueItems: 'yes' }, 'the schema does not compile: uniqueItems value must be ["boolean"]'],
    [{ multipleOf: '2' }, 'the schema does not compile: multipleOf value must be ["number"]'],
    [
      { pattern: `(é)\\1${'a'.repeat(99)}` },
      `the schema has a pattern that cannot be used, "(\\u00e9)\\\\1${'a'.repeat(75)}": a backreference cannot be matched in linear time`,
    ],
  ])('has its problem named (%#)', (schema, problem) => expect(schemaProblem(schema)).toBe(problem));
});
