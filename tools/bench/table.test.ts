import { expect, test } from 'vitest';
import { chartOf } from './chart.js';
import { tablesOf } from './table.js';

const row = { kind: 'comparison', work: 'A & B', unit: 'µs', peer: 'Peer' } as const;

test.each([
  [10, 20, { required: 2, goal: 4 }, ['2× faster', '2×: met', '4×: **missed**']],
  [14, 10, { required: 1 / 1.5, goal: 1 }, ['1.4× slower', 'within 1.5×: met', 'level: **missed**']],
  [16, 10, { required: 1 / 1.5 }, ['1.6× slower', 'within 1.5×: **missed**', '']],
  [NaN, 10, { required: 2 }, ['NaN× slower', '2×: **missed**', '']],
])('%d beside %d is judged by %o', (ours, theirs, target, verdicts) => {
  const line = tablesOf([{ ...row, ours, theirs, ...target }]).split('\n')[2];
  expect(
    line
      .split('|')
      .slice(5, 8)
      .map((cell) => cell.trim()),
  ).toEqual(verdicts);
});

test('a bound is missed at its limit, and a skipped row is named', () => {
  const text = tablesOf([
    { kind: 'bound', work: 'Session', unit: 'KB', ours: 10, limit: 10 },
    { kind: 'skipped', work: 'PostgreSQL', why: 'initdb was not found' },
  ]);
  expect(text).toContain('under 10 KB: **missed**');
  expect(text).toContain('Skipped: PostgreSQL, since initdb was not found.');
});

test('the chart draws a loss to the left of level, in the colour of a miss', () => {
  const chart = chartOf({
    version: 1,
    machine: '',
    load: [0, 0],
    results: [{ ...row, ours: 2, theirs: 1, required: 1 }],
  });
  expect(chart).toMatch(/<rect x="528" y="\d+" width="32" height="14" fill="#c2410c"/);
  expect(chart).toContain('A &amp; B');
});
