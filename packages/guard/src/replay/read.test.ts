import { expect, test } from 'vitest';
import { readTraces } from './read.js';

const line = (id) => JSON.stringify({ id, prompt: 'é', steps: [] });

async function read(chunks) {
  const entries = [];
  for await (const entry of readTraces(chunks))
    entries.push([entry.line, 'trace' in entry ? entry.trace.id : entry.problem]);
  return entries;
}

test('reads a file as people save it, wherever its chunks end', async () => {
  const bytes = Buffer.from(`\ufeff${line('é')}\r\n\r\n# a note\n  ${line(2)}  `);
  const expected = [
    [1, 'é'],
    [4, 2],
  ];
  expect(await read([bytes])).toEqual(expected);
  expect(await read([...bytes].map((byte) => Uint8Array.of(byte)))).toEqual(expected);
});

test.each([
  ['{"id": 1,', /JSON on one line/],
  ['[]', /^a trace must be an object/],
  ['{"id": 1, "steps": []}', /^"prompt" must be/],
  ['{"id": 1, "prompt": "", "steps": [7]}', /^step 1 must be an object/],
  ['{"id": 1, "prompt": "", "steps": [{"tool": "a"}, {"tool": "a", "expect": "ask"}]}', /^"expect" of step 2 must be/],
  [Buffer.from([0xe9]), /UTF-8/],
])('names the fault in %s, and reads on', async (bad, problem) => {
  expect(await read([Buffer.from(bad), Buffer.from(`\n${line('next')}\n`)])).toEqual([
    [1, expect.stringMatching(problem)],
    [2, 'next'],
  ]);
});

test('refuses a line of millions of values before parsing it', async () => {
  const dense = Buffer.from(`[${'{},'.repeat(2_600_000)}{}]`);
  expect(await read([dense])).toEqual([[1, expect.stringMatching(/^a trace may hold at most/)]]);
});

test('refuses a line past the limit, and reads on', async () => {
  const chunks = [...Array(130).fill(Buffer.alloc(2 ** 20, 'x')), Buffer.from(`\n${line('next')}`)];
  expect(await read(chunks)).toEqual([
    [1, 'the line is longer than 128 MiB'],
    [2, 'next'],
  ]);
});
