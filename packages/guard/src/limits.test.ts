import { mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ada, office, payment } from '../test/office.js';
import { echoTest } from './flow/echo.js';
import { Evidence } from './flow/evidence.js';
import { normalForm } from './flow/normal-form.js';
import { resolvePath } from './paths/resolve.js';
import { again, untilSettled } from './vault/contention.js';

vi.mock('node:timers/promises', async (original) => ({ ...(await original()), setTimeout: async () => {} }));

const long = (length: number) => 'a'.repeat(length);

function scratch(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'limits ')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function isNamed(name: string, text = `Open ${name} now`): boolean {
  const evidence = new Evidence();
  evidence.add({ from: 'user', text });
  return evidence.userNamed('title', name);
}

function resolvesThrough(links: number): boolean {
  const folder = scratch();
  for (let link = 0; link < links; link++) symlinkSync(String(link + 1), join(folder, String(link)));
  return resolvePath('0', folder) === join(folder, String(links));
}

async function sourcesAfter(sources: string[]): Promise<readonly string[]> {
  const { guard, session } = await office();
  for (const source of sources) await session.modelRead(source);
  return (await guard.marks(ada))[0].influences;
}

test.each<[string, number, (size: number) => boolean | Promise<boolean>]>([
  ['characters of a path', 4096, (size) => resolvePath('a'.padStart(size, '/'), undefined) !== null],
  ['symbolic links', 40, resolvesThrough],
  ['characters of a value', 8192, (size) => normalForm('title', long(size)) !== undefined],
  [
    'characters of an email address',
    512,
    (size) => normalForm('email', '@example.com'.padStart(size, 'a')) !== undefined,
  ],
  [
    'characters in quotation marks',
    300,
    (size) => isNamed('the plan'.padEnd(size, 's'), `Open "${'the plan'.padEnd(size, 's')}" now`),
  ],
  ['words of an unquoted name', 5, (size) => isNamed(Array.from({ length: size }, (_, n) => `Part${n}`).join(' '))],
  ['characters of an unquoted name', 200, (size) => isNamed('Budget Q3'.padEnd(size, '0'))],
  ['characters of a message with phrases', 65_536, (size) => isNamed('Budget Q3', 'Open Budget Q3 now'.padEnd(size))],
  ['characters of arguments that vouch', 1_000_000, (size) => !echoTest({ a: long(size - 1) })('id', 'x7-q9', 'x7-q9')],
  [
    'sources',
    32,
    async (size) => !(await sourcesAfter(Array.from({ length: size }, (_, n) => `s${n}`))).includes('(other sources)'),
  ],
  ["characters of a source's name", 200, async (size) => (await sourcesAfter([long(size)])).includes(long(size))],
  [
    'ids under which one call is asked about',
    256,
    async (size) => {
      const { ask } = await office();
      const first = await ask({ id: '0', ...payment });
      for (let id = 1; id < size; id++) await ask({ id: String(id), ...payment });
      return (await ask({ id: '0', ...payment })) === first;
    },
  ],
  [
    'attempts at a contended record',
    200,
    (size) => untilSettled(async () => (--size > 0 ? again : true)).catch(() => false),
  ],
])('%s: %d and no more', async (_, most, holds) => {
  expect([await holds(most), await holds(most + 1)]).toEqual([true, false]);
});
