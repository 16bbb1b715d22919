import { describe, expect, it } from 'vitest';
import { failureOf } from '../../../foundation/test/failures.js';
import { requestOf, toolWith } from '../../test/fixtures.js';

const text = { type: 'string' };
const a = { type: 'object', properties: { a: text } };
const b = { type: 'object', properties: { b: text } };
const card = { properties: { kind: { const: 'card' }, last4: text } };
const bank = { properties: { kind: { const: 'bank' }, iban: text } };
const [ok, undeclared, wrongCase, violation] = ['accepted', 'undeclaredKey', 'keyCaseMismatch', 'schemaViolation'];

const cases: [string, object, ...[unknown, string][]][] = [
  [
    'listed properties',
    a,
    [{ a: '' }, ok],
    [{ b: '' }, undeclared],
    [{ A: '' }, wrongCase],
    [{ constructor: 1 }, undeclared],
  ],
  ['no list', { type: 'object' }, [{ any: { thing: 1 } }, ok]],
  ['others welcome', { ...a, additionalProperties: true }, [{ b: 1 }, ok], [{ a: '', A: 1 }, wrongCase]],
  [
    'a schema for others',
    { additionalProperties: a },
    [{ x: { a: '' } }, ok],
    [{ x: { a: '' }, y: { b: '' } }, undeclared],
  ],
  [
    'patterns',
    { ...a, patternProperties: { '^x-': b } },
    [{ 'x-1': { b: '' } }, ok],
    [{ 'x-1': { a: '' } }, undeclared],
    [{ y: 1 }, undeclared],
  ],
  ['both cases declared', { properties: { id: text, ID: text } }, [{ id: '', ID: '' }, ok], [{ Id: '' }, wrongCase]],
  [
    'Unicode case',
    { properties: { task: text }, additionalProperties: true },
    [{ 'tas\u212a': 1 }, wrongCase],
    [{ 'ta\u017fk': 1 }, wrongCase],
  ],
  ['a required name', { ...a, required: ['b'] }, [{ b: 1 }, ok], [{ B: 1 }, wrongCase]],
  ['lists', { properties: { list: { items: { items: a } } } }, [{ list: [[{ a: '' }, { b: '' }]] }, undeclared]],
  [
    'tuples',
    { properties: { t: { prefixItems: [a], items: b } } },
    [{ t: [{ a: '' }, { b: '' }] }, ok],
    [{ t: [{}, {}, { a: '' }] }, undeclared],
  ],
  [
    'old tuples',
    { properties: { t: { items: [a], additionalItems: b } } },
    [{ t: [{ a: '' }, { b: '' }] }, ok],
    [{ t: [{ b: '' }] }, undeclared],
  ],
  ['a reference', { $ref: '#/components/a', components: { a } }, [{ a: '' }, ok], [{ b: '' }, undeclared]],
  [
    'recursion',
    { properties: { next: { $ref: '#' } } },
    [{ next: { next: {} } }, ok],
    [{ next: { next: { Next: {} } } }, wrongCase],
  ],
  ['allOf', { allOf: [a, b] }, [{ a: '', b: '' }, ok], [{ c: '' }, undeclared]],
  [
    'allOf further in',
    { allOf: [{ properties: { x: a } }, { properties: { x: b } }] },
    [{ x: { a: '', b: '' } }, ok],
    [{ x: { c: '' } }, undeclared],
  ],
  [
    'a nullable object',
    { properties: { x: { anyOf: [a, { type: 'null' }] } } },
    [{ x: null }, ok],
    [{ x: { b: '' } }, undeclared],
  ],
  [
    'a tagged union',
    { oneOf: [card, bank] },
    [{ kind: 'bank', iban: '' }, ok],
    [{ kind: 'card', iban: 1 }, undeclared],
    [{ kind: 'cash' }, violation],
  ],
  ['two branches that fit', { anyOf: [a, b] }, [{ a: '', b: '' }, ok], [{ a: '', b: 1 }, undeclared]],
  ['a free-form branch', { anyOf: [a, { type: 'object' }] }, [{ z: 1 }, ok], [{ a: 1, A: 1 }, wrongCase]],
  [
    'branches that only require',
    { ...a, anyOf: [{ required: ['a'] }, { maxProperties: 1 }] },
    [{ a: '' }, ok],
    [{ z: 1 }, undeclared],
  ],
  [
    'a condition',
    { properties: { kind: text }, if: card, then: a, else: b },
    [{ kind: 'card', a: '' }, ok],
    [{ kind: 'card', b: '' }, undeclared],
    [{ kind: '', b: '' }, ok],
  ],
  ['a condition alone', { if: a, then: { minProperties: 1 } }, [{ z: 1 }, ok]],
  ['a dependent schema', { ...a, dependentSchemas: { a: b } }, [{ a: '', b: '' }, ok], [{ b: 1 }, undeclared]],
  [
    'nothing unevaluated',
    { anyOf: [a, b], unevaluatedProperties: false },
    [{ a: '' }, ok],
    [{ constructor: 1 }, undeclared],
  ],
  ['no arguments, by reference', { allOf: [{ properties: {} }, {}] }, [{ a: 1 }, undeclared]],
  ['only others', { properties: {}, additionalProperties: text }, [{ a: '' }, ok]],
  ['only patterns', { properties: {}, patternProperties: { '^x': text } }, [{ x: '' }, ok]],
  ['names that are checked', { ...a, propertyNames: { maxLength: 1 } }, [{ b: 1 }, ok], [{ bb: 1 }, violation]],
  ['no others', { ...a, additionalProperties: false, required: ['b'] }, [{ b: 1 }, undeclared]],
  ['no others, in one part', { allOf: [{ unevaluatedProperties: false }], required: ['b'] }, [{ b: 1 }, undeclared]],
  [
    'a schema for the unevaluated',
    { allOf: [{ properties: { x: b } }], unevaluatedProperties: a },
    [{ x: { b: '' }, y: { a: '' } }, ok],
    [{ x: { a: '' } }, undeclared],
    [{ y: { b: '' } }, undeclared],
  ],
  [
    'a schema for unevaluated items',
    { properties: { t: { prefixItems: [a, b], unevaluatedItems: a } } },
    [{ t: [{ a: '' }, { b: '' }, { a: '' }, null, 1] }, violation],
    [{ t: [{ a: '' }, { b: '' }, { a: '' }] }, ok],
    [{ t: [{ b: '' }] }, undeclared],
    [{ t: [{}, {}, { b: '' }] }, undeclared],
  ],
  [
    'a pattern beside others',
    { properties: { n: a }, patternProperties: { '^x': b, '^z': a }, additionalProperties: card },
    [{ m: { last4: '' }, n: { a: '' }, x: { b: '' }, y: { last4: '' }, z: { a: '' } }, ok],
    [{ x: {}, y: { b: '' } }, undeclared],
  ],
  [
    'a pattern in one part',
    { allOf: [a, { patternProperties: { '^x': true } }] },
    [{ x: 1 }, ok],
    [{ y: 1 }, undeclared],
  ],
  ['a dependent name', { ...a, dependentRequired: { a: ['b'] } }, [{ a: '', b: 1 }, ok], [{ a: '' }, violation]],
  [
    'old dependencies',
    { ...a, dependencies: { a: b, b: ['c'] } },
    [{ a: '', b: '', c: 1 }, ok],
    [{ b: '', c: 1 }, undeclared],
  ],
  [
    'a union of lists',
    { properties: { x: { anyOf: [b, { type: 'array', items: a }] } } },
    [{ x: [{ a: '' }] }, ok],
    [{ x: [{ b: '' }] }, undeclared],
    [{ x: { b: 1 } }, violation],
    [{ x: { b: 1, B: 1 } }, wrongCase],
  ],
  ['a branch that takes anything', { anyOf: [a, true] }, [{ z: 1 }, ok]],
  ['a branch that takes nothing', { anyOf: [a, b, false] }, [{ z: 1 }, undeclared]],
  ['a branch that lists by its parts', { anyOf: [a, { allOf: [{}, b] }] }, [{ z: 1 }, undeclared]],
  ['a branch that lists on all its own', { anyOf: [a, { anyOf: [a, b, text] }] }, [{ z: 1 }, undeclared]],
  ['a branch that lists on some of its own', { anyOf: [a, { anyOf: [b, {}] }] }, [{ z: 1 }, ok]],
  ['a branch without others', { anyOf: [{ properties: { x: a } }, { additionalProperties: false }] }, [{}, ok]],
  [
    'the name of a branch not taken',
    { oneOf: [card, bank], additionalProperties: true },
    [{ kind: 'card', iban: 1 }, ok],
    [{ kind: 'card', IBAN: 1 }, wrongCase],
  ],
  [
    'one schema as a condition and as a part',
    { properties: { x: { if: { $ref: '#/$defs/a' }, then: { $ref: '#/$defs/a' } } }, $defs: { a } },
    [{ x: { z: 1 } }, undeclared],
  ],
  [
    'one schema in a condition and outside it',
    {
      if: { properties: { x: { $ref: '#/$defs/p' } } },
      properties: { y: { $ref: '#/$defs/p' } },
      $defs: { p: { properties: { a } } },
    },
    [{ x: { a: { z: 1 } } }, ok],
    [{ y: { a: { z: 1 } } }, undeclared],
  ],
  [
    'the eleventh branch',
    { oneOf: Array.from({ length: 11 }, (_, n) => ({ properties: { kind: { const: n }, [`k${n}`]: text } })) },
    [{ kind: 10, k10: '' }, ok],
    [{ kind: 10, k1: 1 }, undeclared],
  ],
  ['the only branch that fits', { anyOf: [{ additionalProperties: a }, text] }, [{ x: { z: 1 } }, undeclared]],
  [
    'a part that is also a condition',
    { $ref: '#/$defs/a', if: { $ref: '#/$defs/a' }, $defs: { a } },
    [{ z: 1 }, undeclared],
  ],
  ['text among objects', { properties: { list: { items: { properties: { a } } } } }, [{ list: ['ab'] }, ok]],
  [
    'keys that no branch can check',
    { allOf: [{ additionalProperties: true }], unevaluatedProperties: { anyOf: [a, b] } },
    [{ x: { a: 1, b: 1 } }, violation],
  ],
  ['no arguments', { type: 'object', properties: {} }, [{}, ok], [{ a: 1 }, undeclared]],
  ['empty properties further in', { properties: { inputs: { properties: {} } } }, [{ inputs: { a: 1 } }, ok]],
];

describe('declared keys', () => {
  it.each(cases)('with %s', (_, inputSchema, ...calls) => {
    const tool = toolWith({ inputSchema });
    // The second round meets what the first one remembered.
    for (const [value, outcome] of [...calls, ...calls]) {
      expect([value, failureOf(() => requestOf(value, tool)).replace(': arguments', '')]).toEqual([value, outcome]);
    }
  });

  it('stay right after more combinations of branches than are remembered', () => {
    const names = Array.from({ length: 12 }, (_, bit) => `k${bit}`);
    const dependentSchemas = Object.fromEntries(names.map((name) => [name, { properties: { [name]: {} } }]));
    const tool = toolWith({ inputSchema: { ...a, dependentSchemas } });
    for (let bits = 0; bits < 4096; bits++)
      requestOf(Object.fromEntries(names.filter((_, bit) => (bits >> bit) & 1).map((name) => [name, 1])), tool);
    expect(failureOf(() => requestOf({ k1: 1, z: 1 }, tool))).toBe('undeclaredKey: arguments');
  });
});
