import { expect, test } from 'vitest';
import { brand, equals } from './index.js';

const note = brand();
const key = brand({ equality: 'identity' });
const compiled = brand({ compared: (hidden) => hidden.source });

test.each([
  ['records in another key order', { a: 1, b: [2] }, { b: [2], a: 1 }],
  ['sealed values of one content', note.seal({ id: 'a' }, [1]), note.seal({ id: 'a' }, [1])],
  [
    'values that differ in derived content',
    compiled.seal({}, { source: 'x', code: 1 }),
    compiled.seal({}, { source: 'x', code: 2 }),
  ],
])('%s are equal', (_, left, right) => {
  expect([equals(left, right), equals(right, left)]).toEqual([true, true]);
});

test.each([
  ['lists in another order', [1, 2], [2, 1]],
  ['a list and its prefix', [1, 2], [1]],
  ['null and a record', null, {}],
  ['nothing and a record', undefined, {}],
  ['a list and a record', [], {}],
  ['records with other keys', { a: undefined }, { b: undefined }],
  ['a record and a larger one', { a: 1 }, { a: 1, b: 2 }],
  ['two maps', new Map([[1, 1]]), new Map([[1, 2]])],
  ['a sealed value and its copy', note.seal({ id: 'a' }), { id: 'a' }],
  ['values of two brands', note.seal({}), brand().seal({})],
  ['values with other fields', note.seal({ id: 'a' }), note.seal({ id: 'b' })],
  ['values with other hidden content', note.seal({}, 1), note.seal({}, 2)],
  ['values with other compared content', compiled.seal({}, { source: 'x' }), compiled.seal({}, { source: 'y' })],
  ['two capabilities', key.seal({}), key.seal({})],
])('%s differ', (_, left, right) => {
  expect([equals(left, right), equals(right, left)]).toEqual([false, false]);
});
