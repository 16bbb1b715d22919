import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { userInfo } from 'node:os';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sqliteStore } from '@securetoolkit/store-sqlite';
import { needs } from '../../../../tools/workspace/needs.js';
import { hostile, rawControl } from '../../../guard/test/questions.js';
import { temporaryFolder } from '../../../store-sqlite/test/folder.js';
import { office, signIn } from '../../test/approvals/office.js';

const bin = fileURLToPath(new URL('../../../cli/bin/securetoolkit.js', import.meta.url));
const person = { user: userInfo().username };
const env = { ...process.env, SECURETOOLKIT_NO_BROWSER: '1', NO_COLOR: '1', FORCE_COLOR: undefined };

function started(command, args) {
  const child = spawn(command, args, { env });
  onTestFinished(() => void child.kill());
  let output = '';
  let read = 0;
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  return {
    child,
    ended: once(child, 'close').then(([code]) => ({ code, output })),
    /** Waits for new output that matches, then types. */
    async after(pattern, keys = '') {
      await expect.poll(() => output.slice(read), { timeout: 40_000 }).toMatch(pattern);
      const [match] = pattern.exec(output.slice(read));
      read = output.length;
      child.stdin.write(keys);
      return match;
    },
  };
}

async function desk(options = {}) {
  const folder = temporaryFolder();
  const words = (args) => [bin, 'approvals', ...args, '--state', folder];
  const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
  return {
    ...(await office({ person, store: await sqliteStore({ folder }), ...options })),
    piped: (...args) => started(process.execPath, words(args)),
    atTerminal: (...args) =>
      started('script', ['-qec', `exec ${[process.execPath, ...words(args)].map(quoted).join(' ')}`, '/dev/null']),
  };
}

test('without a terminal, questions can be read and withdrawn, and nothing can be granted', async () => {
  const { piped, ask, stateOf } = await desk();
  const question = await ask({ to: hostile, body: `${'a'.repeat(5000)}END` });
  const [list, json, show, unknown, ...refused] = await Promise.all(
    [
      [],
      ['--json'],
      ['show', question.id.slice(0, -2)],
      ['show', 'none'],
      ['answer'],
      ['reset', 'chat'],
      ['enrol'],
    ].map((args) => piped(...args).ended),
  );
  expect(list.output).toContain(question.id);
  expect(JSON.parse(json.output)).toMatchObject([{ id: question.id, shortened: true }]);
  expect(show.output).toContain(question.args.body);
  expect(list.output + json.output + show.output).not.toMatch(rawControl);
  expect(unknown).toEqual({ code: 2, output: expect.stringContaining('no question "none"') });
  for (const result of refused)
    expect(result).toEqual({ code: 2, output: expect.stringContaining('needs a terminal') });

  const web = piped('--web');
  const client = await signIn(await web.after(/http:\S+(?=\s)/));
  expect((await client.post(`/question/${question.id}/answer`, { decision: 'approve' })).status).toBe(403);
  web.child.kill();
  expect((await web.ended).code).toBe(0);

  expect(await stateOf(question)).toBe('pending');
  await piped('withdraw', question.id).ended;
  expect(await stateOf(question)).toBe('withdrawn');
});

const hasScript = String(spawnSync('script', ['--version']).stdout).includes('util-linux');

describe.runIf(needs("util-linux's script, for a terminal", hasScript))('at a terminal', () => {
  test('each question waits for its own answer, with no default and no typing ahead', async () => {
    const { guard, atTerminal, ask, mail, stateOf } = await desk();
    for (const name of ['a', 'b', 'c']) await ask({ to: `${name}@partner.test` });
    const questions = await guard.pending(person);
    const terminal = atTerminal();
    terminal.child.stdin.write('approve\n');
    for (const keys of ['\n', 'yes\n', 'reject\napprove\n', 't\n', '\u0003'])
      await terminal.after(/Your answer: /, keys);
    expect((await terminal.ended).code).toBe(0);
    expect(await Promise.all(questions.map(stateOf))).toEqual(['rejected', 'approved', 'pending']);
    expect((await mail({ ...questions[1].args, body: 'Again' })).status).toBe('executed');
  });

  test("a session's marks can be seen and reset", async () => {
    const { guard, session, atTerminal } = await desk();
    await session.modelRead('inbox', { private: true });
    const terminal = atTerminal('reset', 'chat');
    await terminal.after(/inbox.*private data read: yes.*\[n\]o: /s, 'y\n');
    await terminal.ended;
    expect((await guard.marks(person)).filter((marks) => marks.private)).toEqual([]);
  });

  test('only the enrolment link can enrol', async () => {
    const { atTerminal } = await desk();
    const terminal = atTerminal('enrol');
    const enrolling = await signIn(await terminal.after(/http:\S+(?=\s.*Ctrl-C)/s, '\n'));
    const ordinary = await signIn(await terminal.after(/http:\S+(?=\s)/));
    expect([(await enrolling.post('/passkeys/begin')).status, (await ordinary.post('/passkeys/begin')).status]).toEqual(
      [200, 403],
    );
    terminal.child.stdin.write('\u0003');
    expect((await terminal.ended).code).toBe(0);
  });
});
