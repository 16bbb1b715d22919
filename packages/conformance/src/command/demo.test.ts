import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { needs } from '../../../../tools/workspace/needs.js';
import { bin, project } from './test/project.js';

test('without a terminal the demo answers for you, and leaves nothing behind', async () => {
  const { run, folder, home, env } = project();
  Object.assign(env, { SECURETOOLKIT_STORE: 'memory', SECURETOOLKIT_KEY: 'not a key' });
  const { code, stdout, stderr } = await run('demo');
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toMatch(
    /Allowed[^]*Denied[^]*answering for you[^]*Written[^]*Refused[^]*stay-in-project[^]*Verified\. 8 records.*ran once/,
  );
  expect([...readdirSync(folder), ...readdirSync(home)]).toEqual([]);
});

test('the demo exits 1 when the gateway does not do as it says', async () => {
  const { run, write, home, env } = project();
  // Makes the scratch policy one that denies nothing.
  const preload = `const fs = require('fs'), write = fs.writeFileSync;
    fs.writeFileSync = (file, text, ...rest) => write(file, String(text).replace('within: project', 'within: .'), ...rest);
    require('module').syncBuiltinESMExports();`;
  env.NODE_OPTIONS = `--require "${write('loosen.cjs', preload)}"`;
  const { code, stdout, stderr } = await run('demo');
  expect(code).toBe(1);
  expect(stderr).toContain('The read was not denied');
  expect(stdout).not.toContain('Denied.');
  expect(readdirSync(home)).toEqual([]);
});

function started(command, args, { folder, env }) {
  const child = spawn(command, args, { cwd: folder, env });
  onTestFinished(() => void child.kill());
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  return {
    child,
    ended: once(child, 'close').then(([code]) => ({ code, output })),
    shown: (text) => expect.poll(() => output, { timeout: 40_000 }).toContain(text),
  };
}

test('a signal while the gateway starts removes the scratch folder', async () => {
  const place = project();
  const { child, ended, shown } = started(process.execPath, [bin, 'demo'], place);
  await shown('stay-in-project');
  child.kill('SIGINT');
  expect((await ended).code).toBe(130);
  expect(readdirSync(place.home)).toEqual([]);
});

const hasScript = String(spawnSync('script', ['--version']).stdout).includes('util-linux');

describe.runIf(needs("util-linux's script, for a terminal", hasScript))('at a terminal', () => {
  test.each([
    ['reject\n', { NO_COLOR: '1' }, 0, /Rejected[^]*forged approval[^]*Refused[^]*never ran/],
    ['\u0003', {}, 130, /eject\?/],
  ])('typing %j', async (keys, variables, code, pattern) => {
    const place = project();
    Object.assign(place.env, { TERM: 'xterm-256color', NODE: process.execPath, BIN: bin }, variables);
    const { child, ended, shown } = started('script', ['-qec', 'exec "$NODE" "$BIN" demo', '/dev/null'], place);
    await shown('[r]eject?');
    child.stdin.write(keys);
    const result = await ended;
    expect(result).toEqual({ code, output: expect.stringMatching(pattern) });
    expect(result.output).not.toContain('answering for you');
    expect(/\[\d+m/.test(result.output)).toBe(!('NO_COLOR' in variables));
    expect(readdirSync(place.home)).toEqual([]);
  });
});
