import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { onTestFinished } from 'vitest';
import { root } from '../../../tools/workspace/packages.js';
import { temporaryFolder } from '../../store-sqlite/test/folder.js';
import { connectClient, type ClientSetup } from './clients.js';
import { allowAll, until } from './harness.js';

export const bin = join(root, 'packages/cli/bin/securetoolkit.js');

export function officialServer(name: string, ...args: string[]) {
  return {
    command: process.execPath,
    args: [join(root, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
  };
}

/** A folder with a policy file, in which the built command runs. */
export function project(stated: object) {
  const folder = temporaryFolder();
  const state = temporaryFolder();
  writeFileSync(
    join(folder, 'securetoolkit.yaml'),
    JSON.stringify({ version: 1, rules: allowAll, ...stated }, null, 2),
  );
  const options = (env = {}) => ({ cwd: folder, env: { ...process.env, SECURETOOLKIT_NO_BROWSER: '1', ...env } });

  function proxy(args: string[] = [], env = {}) {
    const child = spawn(
      process.execPath,
      [bin, 'proxy', ...(args.includes('--store') ? [] : ['--state', state]), ...args],
      options(env),
    );
    const exited = once(child, 'exit');
    let errors = '';
    child.stderr.on('data', (chunk) => (errors += chunk));
    onTestFinished(async () => void (child.kill(), await exited));
    return { child, exited, errors: () => errors };
  }

  return {
    folder,
    state,
    run: (args: string[], input = '') =>
      spawnSync(process.execPath, [bin, ...args], { ...options(), input, encoding: 'utf8' }),
    async connect(setup?: ClientSetup, args?: string[], env?: object) {
      const running = proxy(args, env);
      return {
        ...running,
        ...(await connectClient(new StdioServerTransport(running.child.stdout, running.child.stdin), setup)),
      };
    },
    async listen(args: string[] = [], env?: object) {
      const running = proxy(['--http', '0', ...args], env);
      const [, url] = await until(
        () => /Listening at (\S+)\n/.exec(running.errors()) ?? Promise.reject(new Error(running.errors())),
      );
      return { ...running, url, token: /Bearer (\S+)/.exec(running.errors())?.[1] };
    },
  };
}
