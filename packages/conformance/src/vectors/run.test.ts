import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../../../tools/workspace/packages.js';
import { readScenario } from './files.js';
import { departuresFrom } from './run.js';

const scenario = readScenario();
const long = { 'who.subject': { $text: [['a', 65]] } };

test.each([
  ['no failure', { run: 'scope', fails: ['missing', 'subject'] }, 'scope gave a value'],
  ['a failure', { change: long, run: 'scope', gives: {} }, 'not a value'],
  ['another reason', { change: long, run: 'scope', fails: ['malformed', 'subject', 64] }, 'not ["malformed"'],
  ['another field', { change: long, run: 'scope', fails: ['limitExceeded', 'tenant', 64] }, '"tenant",64]'],
  ['another limit', { change: long, run: 'scope', fails: ['limitExceeded', 'subject', 63] }, '"subject",63]'],
  [
    'an earlier step',
    { change: long, run: 'bareRecord', fails: ['limitExceeded', 'subject', 64] },
    'scope failed with',
  ],
  [
    'the step of the variant',
    { change: { probe: '~scope' }, variant: long, run: 'probe', fails: ['limitExceeded', 'subject', 64] },
    '~scope failed with',
  ],
  ['one of several steps', { change: long, run: ['ceiling', 'scope'], gives: {} }, 'scope gave ['],
  ['another result', { run: 'record', gives: { trust: 'untrusted' } }, "trust is 'hostVerified'"],
  ['a field that is not there', { run: 'record', gives: { turst: '$absent' } }, 'no field turst'],
  ['shown content', { run: 'presentation', gives: {}, hides: 'canary' }, 'presentation shows canary'],
  ['a change without effect', { change: { nwo: 5 }, run: 'input', gives: {} }, 'nwo is never used'],
  ['an unknown parameter', { change: { 'scope.clam': {} }, run: 'scope', gives: {} }, 'no parameter clam'],
])('a vector does not pass on %s', (name, vector, departure) => {
  expect(departuresFrom({ name, ...vector }, {}, scenario)).toEqual([expect.stringContaining(departure)]);
});

test('the command counts what passes and what fails, and exits with 1 on a failure', () => {
  mkdirSync(join(root, '.cache'), { recursive: true });
  const copy = mkdtempSync(join(root, '.cache/conformance-'));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  for (const part of ['package.json', 'src', 'vectors'])
    cpSync(join(root, 'packages/conformance', part), join(copy, part), { recursive: true });

  const cases = join(copy, 'vectors/cases');
  for (const file of readdirSync(cases)) rmSync(join(cases, file));
  const vectors = [
    { name: 'right', run: 'scope', gives: { subject: 'ada' } },
    { name: 'wrong', run: 'scope', gives: { subject: 'eve' } },
  ];
  writeFileSync(
    join(cases, 'a.json'),
    JSON.stringify({ format: 1, groups: [{ id: 'g', covers: ['input'], vectors }] }),
  );

  const { status, stdout } = spawnSync(process.execPath, ['--import', 'tsx', 'src/main.ts'], {
    cwd: copy,
    encoding: 'utf8',
  });
  const lines = stdout.trimEnd().split('\n');
  expect(lines[0]).toBe("FAIL a.json, g, wrong: scope: subject is 'ada', not 'eve'");
  expect(lines).toContain('FAIL property-1 has no vector');
  expect(lines.at(-1)).toBe(`1 passed, ${lines.length - 1} failed`);
  expect(status).toBe(1);
});
