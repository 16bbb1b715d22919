import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { brand } from './index.js';

const note = brand();
const sealed = note.seal({ id: 'a' }, 'canary');

test('a brand recognises its own value and reveals what it hid', () => {
  expect(note.is(sealed)).toBe(true);
  expect(note.reveal(sealed)).toBe('canary');
});

test.each([
  ['a spread', { ...sealed }],
  ['a structured clone', structuredClone(sealed)],
  ['a JSON round trip', JSON.parse(JSON.stringify(sealed))],
  ['an heir', Object.create(sealed)],
  ['a proxy', new Proxy(sealed, {})],
  ['the product of its constructor', new sealed.constructor({ id: 'a' })],
  ["another brand's value", brand().seal({ id: 'a' }, 'canary')],
  ['null', null],
])('%s is not sealed', (_, forgery) => {
  expect(note.is(forgery)).toBe(false);
  expect(() => note.reveal(forgery)).toThrow(new TypeError('A brand reveals only its own values.'));
});

test('a sealed value cannot be changed', () => {
  expect(() => (sealed.id = 'b')).toThrow(TypeError);
  expect(() => Object.setPrototypeOf(sealed, {})).toThrow(TypeError);
});

test('hidden content shows neither in JSON nor when inspected', () => {
  expect(JSON.stringify(sealed) + inspect(sealed, { showHidden: true, depth: null })).not.toContain('canary');
});
