import { execFile, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { once } from 'node:events';
import { createGuard, InputError, type Guard } from '@securetoolkit/guard';
import { sqliteStore } from '@securetoolkit/store-sqlite';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { parseTime } from './time.js';
import { editDatabase } from '../../../../store-sqlite/test/edit.js';

const bin = fileURLToPath(new URL('../../../bin/securetoolkit.js', import.meta.url));
const env = { PATH: process.env.PATH };
const hostile = 'x\u001b[2J\u009b\u202e\nforged';

let state: string;
let guard: Guard;
let now: number;

beforeEach(async () => {
  state = mkdtempSync(join(tmpdir(), 'stk-audit-'));
  now = Date.parse('2020-03-01T10:00Z');
  guard = await createGuard({
    policy: { version: 1, tools: { look: { effect: 'read' } }, rules: [{ id: 'all', allow: '*' }] },
    tools: [{ name: 'look', inputSchema: { type: 'object' } }],
    store: await sqliteStore({ folder: state }),
    now: () => now,
  });
  await call('ada', 'look');
  now = Date.parse('2020-03-02T10:00Z');
  await call(hostile, 'unlisted');
  await call('bob', 'look');
  return async () => {
    await guard.close();
    rmSync(state, { recursive: true });
  };
});

async function call(user: string, tool: string) {
  await (await guard.session({ id: 'chat', user })).call({ tool, args: { query: 'secret' } }, () => 'secret');
}

function audit(...args: string[]): Promise<{ code: unknown; out: string; error: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, [bin, 'audit', '--state', state, ...args], { env }, (failure, out, error) =>
      resolve({ code: failure?.code ?? 0, out, error }),
    );
  });
}

async function exported(...args: string[]) {
  const lines = (await audit('--json', ...args)).out.split('\n').slice(0, -1);
  return lines.map((line) => JSON.parse(line));
}

test('shows a table, and exports JSON Lines, in which untrusted text cannot steer a terminal', async () => {
  const [table, json] = await Promise.all([audit(), audit('--json')]);
  const rows = table.out.trimEnd().split('\n');
  expect(rows).toHaveLength(6);
  expect(rows[1]).toMatch(/^2020-03-01 10:00:\d\d +consumption +allowed +ada +look +reasons=all$/);
  expect(rows[3]).toContain('x⟨U+001B⟩[2J⟨U+009B⟩⟨U+202E⟩⟨newline⟩forged');
  expect(json.out).toMatch(/^[ -~\n]+$/);
  expect(JSON.parse(json.out.split('\n')[2])).toMatchObject({ version: 1, sequence: 3, user: hostile });
  expect(table.out + json.out).not.toContain('secret');
});

test('filters by user, tool, outcome and time', async () => {
  const filters = [
    ['--user', 'bob', '--tool', 'look'],
    ['--outcome', 'executed'],
    ['--since', '2020-03-02'],
    ['--until', '2020-03-02T10:00+01:00'],
    ['--since', '1h'],
  ];
  const found = await Promise.all(
    filters.map(async (filter) => (await exported(...filter)).map(({ sequence }) => sequence)),
  );
  expect(found).toEqual([[4, 5], [2, 5], [3, 4, 5], [1, 2], []]);
});

test('follows new records until it is interrupted', async () => {
  const child = spawn(process.execPath, [bin, 'audit', '--state', state, '--follow', '--json', '--outcome', 'denied'], {
    env,
  });
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  expect((await lines.next()).value).toContain('forged');
  await call('cy', 'other');
  expect((await lines.next()).value).toContain('"cy"');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('verifies, prunes, and with the earlier head finds a cut-off tail', async () => {
  const first = await audit('verify');
  expect(first).toMatchObject({ code: 0, error: expect.stringContaining('Verified 5 records') });
  expect((await audit('prune', '--before', '2020-03-02')).out).toContain('Removed 2 records');
  expect(await exported('verify', '--head', first.out)).toEqual([{ records: 3, problems: [], head: first.out.trim() }]);

  editDatabase(join(state, 'store.db'), 'DELETE FROM audit WHERE sequence = 5');
  const broken = await audit('verify', '--head', first.out);
  expect(broken).toEqual({ code: 1, out: '', error: expect.stringContaining('record 5 of chain 1 was cut off') });
});

test('names a mistake, exits with 2, and removes nothing', async () => {
  const mistakes = {
    'takes no --user': ['prune', '--before', '1d', '--user', 'ada'],
    'not a head': ['verify', '--head', ''],
    'must be one of: denied': ['--outcome', 'deny'],
    'no state folder': ['verify', '--state', join(state, 'typo')],
    'unknown command': ['verfy'],
  };
  for (const [cause, args] of Object.entries(mistakes)) {
    expect(await audit(...args)).toEqual({ code: 2, out: '', error: expect.stringContaining(cause) });
  }
  expect((await guard.audit.verify()).records).toBe(5);
});

test('reads times as UTC unless they have an offset, and guesses at none', () => {
  const forms = ['2027-01-31 00:00', '2027-01-31', '2027-01-31T00:00:00.000Z', '2027-01-30T19:00-05:00'];
  for (const text of forms) expect(parseTime('--since', text)).toEqual(new Date(Date.UTC(2027, 0, 31)));
  for (const text of ['', '90', '2027', '01/02/2027', '2027-02-30', '2027-13-01', '2027-01-31T25:00', '999999999w']) {
    expect(() => parseTime('--before', text)).toThrow(InputError);
  }
});
