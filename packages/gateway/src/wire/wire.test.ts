import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseFrame } from './frame.js';
import { readLines } from './gathering.js';
import { decodedHeader, routingHeaders } from './headers.js';
import { hasInexactNumber } from './numbers.js';
import { amend, keepAsText, membersOf } from './verbatim.js';

const seeded = { seed: 7, numRuns: 300 };

describe('members', () => {
  it.each([
    [999_998, 'request'],
    [999_999, 'fault'],
  ])('with %d lists among them make a %s', (lists, kind) => {
    const text = `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":[${'[],'.repeat(lists - 1)}0]}}`;
    expect(parseFrame(text)).toMatchObject({ kind, id: 1 });
  });

  it('are cut where the parser would cut them, whatever the layout', () => {
    fc.assert(
      fc.property(
        fc.dictionary(fc.string({ unit: fc.constantFrom(...'a"\\:,{}é') }), fc.jsonValue()),
        fc.nat(2),
        (object, indent) => {
          const text = JSON.stringify(object, null, indent);
          expect([...membersOf(text)].map(([key, member]) => [key, JSON.parse(member)])).toEqual(
            Object.entries(JSON.parse(text)),
          );
        },
      ),
      seeded,
    );
  });

  it('keep their text when others change', () => {
    expect(amend('{"a":9007199254740993,"b":1,"c":1.50}', { b: undefined, d: [] })).toBe(
      '{"a":9007199254740993,"c":1.50,"d":[]}',
    );
  });

  it('may not repeat under another spelling', () => {
    expect(() => membersOf('{"a":1,"\\u0061":2}')).toThrow('repeats a key');
  });

  it('can be kept as text alone, and still read', () => {
    const long = JSON.stringify({ b: new Array(40_000).fill(1) });
    const text = `{"name":"a","arguments":${long}}`;
    const value = JSON.parse(text);
    const parsed = value.arguments;
    expect(['arguments', 'other'].map((key) => keepAsText({ value, text }, key))).toEqual([long, undefined]);
    expect(value).toEqual(JSON.parse(text));
    expect(value.arguments).not.toBe(parsed);
  });
});

describe('numbers', () => {
  it.each([
    '9007199254740993',
    '9007199254740993.0',
    '1.000000000000000001',
    '-1e-400',
    '1e400',
    '12345678901234567890123',
  ])('finds that %s would change', (number) => expect(hasInexactNumber(`{"a":["x",${number}]}`)).toBe(true));

  it.each([
    '"9007199254740993"',
    '"\\"1e999"',
    '1.50000000000000000000',
    '0.10000000000000001',
    '0.0000000000000000',
    '1e100',
  ])('lets %s be', (number) => expect(hasInexactNumber(`{"a":${number}}`)).toBe(false));

  it('lets every printed double be', () => {
    fc.assert(
      fc.property(
        fc.double({ noNaN: true, noDefaultInfinity: true }),
        (number) => !hasInexactNumber(JSON.stringify([number])),
      ),
      seeded,
    );
  });
});

describe('frames', () => {
  it('never throw, whatever is cut out of them', () => {
    const whole = '{"jsonrpc":"2.0","id":"a\\"","method":"m","params":{"x":[1,{"y":"\\\\"}]}}';
    fc.assert(
      fc.property(fc.nat(80), fc.nat(9), (at, count) => void parseFrame(whole.slice(0, at) + whole.slice(at + count))),
      seeded,
    );
  });

  it('keep no line break that could end another framing early', () => {
    expect(parseFrame('{"jsonrpc":"2.0","id":1,"result":{\r"a":\n"\\n"}}').outcome.text).toBe('{"a":"\\n"}');
  });

  it('are read alike however the bytes arrive, with a BOM, CRLF, blank lines or no last line break', async () => {
    const bytes = Buffer.from('\uFEFF{"jsonrpc":"2.0","method":"é"}\r\n\r\n{"jsonrpc":"2.0","method":"😀"}');
    const methods = [];
    const stream = Readable.from([...bytes].map((byte) => Buffer.of(byte)));
    readLines(stream, (frame) => methods.push(frame.method));
    await finished(stream);
    expect(methods).toEqual(['é', '😀']);
  });
});

it('puts any name in a header as text that reads back the same', () => {
  for (const name of ['plain', 'a\r\nx: y', ' é ', '', '=?base64?YQ==?=']) {
    const header = routingHeaders('tools/call', { name })['mcp-name'];
    expect(header).toMatch(/^[!-~]+$/);
    expect(decodedHeader(header)).toBe(name);
  }
});
