import { describe, expect, it } from 'vitest';
import { failureOf } from '../../../foundation/test/failures.js';
import { declaredNames, parseFieldPath, typesAt } from '../index.js';

const any = ['boolean', 'null', 'number', 'object', 'string'];
const schema = {
  type: 'object',
  properties: {
    amount: { type: 'integer' },
    note: { anyOf: [{ type: 'string' }, { type: 'null' }] },
    mode: { allOf: [{ enum: ['a', 1] }, { type: 'string' }] },
    to: { type: 'array', items: { type: 'string' } },
    loose: { type: 'array' },
    items: { type: 'array', items: { $ref: '#/$defs/item' } },
    payment: {
      oneOf: [
        { type: 'object', properties: { iban: { type: 'string' } } },
        { type: 'object', properties: { card: { type: 'number' } } },
      ],
    },
    headers: { type: 'object', additionalProperties: { type: 'string' } },
    extra: { type: 'object' },
  },
  $defs: {
    item: {
      type: 'object',
      properties: { owner: { type: 'string' }, children: { type: 'array', items: { $ref: '#/$defs/item' } } },
    },
  },
};

describe('the fields of a schema', () => {
  it.each([
    ['.', ['object']],
    ['amount', ['number']],
    ['note', ['null', 'string']],
    ['mode', ['string']],
    ['to', ['string']],
    ['loose', any],
    ['items.children.owner', ['string']],
    ['payment.card', ['number']],
    ['headers.anything', ['string']],
    ['extra.any.thing', any],
    ['amonut', []],
    ['amount.cents', []],
    ['items.onwer', []],
    ['payment.cash', []],
    ['constructor', []],
  ])('%s has the types %j', (path, types) => expect(typesAt(schema, parseFieldPath(path))).toEqual(types));

  const text = { type: 'string' };
  const object = (rest: object) => ({ type: 'object', ...rest });
  const onlyB = object({ properties: { b: text } });

  it.each([
    [true, 'a', any],
    [{ anyOf: [false, text] }, 'a', ['string']],
    [{ type: 'string', additionalProperties: text }, 'a.b', []],
    [{ const: null }, 'a', ['null']],
    [{ enum: [true, [1]], items: { type: 'number' } }, 'a', ['boolean', 'number']],
    [{ type: 'string', nullable: true }, 'a', ['null', 'string']],
    [{ type: 'string', nullable: false }, 'a', ['string']],
    [{ type: ['string', 'boolean'] }, 'a', ['boolean', 'string']],
    [{ type: 'array', prefixItems: [text], items: { type: 'null' } }, 'a', ['null', 'string']],
    [{ type: 'array', allOf: [{ items: text }] }, 'a', ['string']],
    [{ anyOf: [{ $ref: '#/properties/a' }] }, 'a', any],
    [object({ ...onlyB, required: ['c'] }), 'a.c', any],
    [object({ allOf: [onlyB, { required: ['c'] }] }), 'a.c', any],
    [object({ allOf: [onlyB, { propertyNames: text }] }), 'a.c', any],
    [object({ allOf: [onlyB], unevaluatedProperties: { type: 'null' } }), 'a.b', ['string']],
    [object({ additionalProperties: false }), 'a.b', []],
    [object({ unevaluatedProperties: false }), 'a.b', []],
    [object({ patternProperties: { '^b': text } }), 'a.bc', ['string']],
    [{ anyOf: [onlyB, object({})] }, 'a.b', any],
    [{ anyOf: [onlyB, object({ additionalProperties: false })] }, 'a.b', ['string']],
    [object({ properties: { b: false }, required: ['b'] }), 'a.b', any],
  ])('%j has at %s the types %j', (a, path, types) => {
    expect(typesAt(object({ properties: { a } }), parseFieldPath(path))).toEqual(types);
  });

  it('cannot be read from a broken schema', () => {
    expect(failureOf(() => typesAt([], []))).toBe('malformed: inputSchema');
  });

  it.each([
    ['items', ['children', 'owner']],
    ['payment', ['card', 'iban']],
    ['extra', []],
  ])('%s declares %j', (path, names) => expect(declaredNames(schema, parseFieldPath(path))).toEqual(names));
});
