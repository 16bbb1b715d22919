import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { InputError } from '../errors.js';
import { parseKey } from './key.js';

const key = Buffer.alloc(32, 'fbff07', 'hex');
const hex = key.toString('hex');

test.each([key, hex, hex.toUpperCase(), `\ufeff${hex}\r\n`, key.toString('base64'), key.toString('base64url')])(
  'reads the same key from form %#',
  (written) => expect(parseKey(written)).toEqual(Uint8Array.from(key)),
);

test.each([
  ['', 'holds 0 bytes'],
  [hex.slice(2), 'holds 31 bytes'],
  [hex.slice(1), 'hex or base64'],
  [randomBytes(16), 'holds 16 bytes'],
  ['correct horse battery staple, and some more words', 'hex or base64'],
  [undefined, 'hex or base64'],
])('refuses bad key %#, and does not repeat it', (written, cause) => {
  expect(() => parseKey(written)).toThrow(InputError);
  expect(() => parseKey(written)).toThrow(cause);
  expect(() => parseKey(written)).not.toThrow(/fbff|horse/);
});
