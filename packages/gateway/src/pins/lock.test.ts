import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@securetoolkit/guard';
import { beforeEach, expect, test } from 'vitest';
import { temporaryFolder } from '../../../store-sqlite/test/folder.js';
import { readLock, writePins } from './lock.js';

const pinsOf = (description: string) => new Map([['echo', { server: 'one', definition: { description } }]]);

let file: string;
let clean: string;
beforeEach(() => {
  file = join(temporaryFolder(), 'a.lock');
  writePins(file, pinsOf('é'));
  clean = readFileSync(file, 'utf8');
});

test('a byte order mark and CRLF change nothing', () => {
  writeFileSync(file, `\ufeff${clean.replaceAll('\n', '\r\n')}\r\n`);
  expect(readLock(file)).toEqual(pinsOf('é'));
});

test.each<[string, (text: string) => string | Buffer]>([
  ['5: This is a conflict marker', (text) => text.replace(/.*"server".*\n/, '<<<<<<< HEAD\n$&=======\n$&>>>>>>> b\n')],
  ['6: This is not JSON: comma expected', (text) => text.replace('"one",', '"one"')],
  [
    '6: This is not JSON: comma expected',
    (text) => `\ufeff${text.replace('"one",', '"one"').replaceAll('\n', '\r\n')}`,
  ],
  ['8: This is not JSON: property name expected', (text) => text.replace('"é"', '"é",')],
  ['2: This is not JSON: invalid comment token', (text) => text.replace('1,', '1, // ours')],
  ['5: The file ends too early', (text) => text.slice(0, text.indexOf('"server"'))],
  ['7: This is not UTF-8', (text) => Buffer.from(text, 'latin1')],
  ['1: This is not UTF-8', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['4: The damaged entry "echo"', (text) => text.replace('"server"', '"echo"')],
  ['1: This is not a lock file', () => '[]'],
  ['1: This is not JSON', () => '['.repeat(1_000_000)],
])('a mistake gets its line and cause: %s', (message, spoil) => {
  writeFileSync(file, spoil(clean));
  expect(() => readLock(file)).toThrow(InputError);
  expect(() => readLock(file)).toThrow(`${file}:${message}`);
});

test('a folder in its place is an error', () => {
  mkdirSync(`${file}2`);
  expect(() => readLock(`${file}2`)).toThrow('It cannot be read');
});

test('64 MiB is written and read, and a byte more is neither', () => {
  const room = 2 ** 26 - Buffer.byteLength(clean) + Buffer.byteLength('é');
  expect(() => writePins(file, pinsOf('x'.repeat(room + 1)))).toThrow('at most 64 MiB');
  expect(readLock(file)).toEqual(pinsOf('é'));
  writePins(file, pinsOf('x'.repeat(room)));
  expect([statSync(file).size, readLock(file).size]).toEqual([2 ** 26, 1]);
  writeFileSync(file, '\n', { flag: 'a' });
  expect(() => readLock(file)).toThrow('at most 64 MiB');
});
