import { describe, expect, it } from 'vitest';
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

  it.each([
    ['items', ['children', 'owner']],
    ['payment', ['card', 'iban']],
    ['extra', []],
  ])('%s declares %j', (path, names) => expect(declaredNames(schema, parseFieldPath(path))).toEqual(names));
});
