import { execFile, execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
import { readManifest, root } from '../../workspace/packages.js';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'securetoolkit-install-')));
afterAll(() => rmSync(scratch, { recursive: true }));

/** Outside the checkout, and with a space in its path. */
export const emptyFolder = () => mkdtempSync(join(scratch, 'a folder '));

/** Gives standard output, or fails with all that the program printed. */
export async function run(program: string, args: string[], options = {}) {
  try {
    return (await promisify(execFile)(program, args, { cwd: root, maxBuffer: 2 ** 26, ...options })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** Gives the paths of the tarballs. It leaves out the build, which has run, and would disturb a concurrent test. */
export async function pack(...names: string[]) {
  const folder = emptyFolder();
  await run('npm', ['run', 'pack', '--ignore-scripts', '--', folder, ...names]);
  return readdirSync(folder).map((file) => join(folder, file));
}

const prebuilds = join(root, '.cache/prebuilds');

/**
 * Where better-sqlite3 cannot download its binary, it compiles for over a minute at each install. Its installer looks in
 * a folder of ours first, so we put the first binary for each Node version there.
 */
export function keepSqliteBinary(project: string, node: string) {
  const sqlite = join(project, 'node_modules/better-sqlite3');
  const abi = execFileSync(node, ['--print', 'process.versions.modules'], { encoding: 'utf8' }).trim();
  const name = `better-sqlite3-v${readManifest(sqlite).version}-node-v${abi}-${process.platform}-${process.arch}.tar.gz`;
  mkdirSync(prebuilds, { recursive: true });
  execFileSync('tar', ['-czf', join(prebuilds, name), '-C', sqlite, 'build/Release/better_sqlite3.node']);
}

function environmentFor(node: string) {
  const prefix = dirname(dirname(node));
  const outsideCheckout = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  return {
    ...process.env,
    PATH: [dirname(node), ...outsideCheckout].join(delimiter),
    NODE_PATH: undefined,
    npm_config_better_sqlite3_local_prebuilds: prebuilds,
    // SQLite compiles ten times faster unoptimised, and these tests time nothing.
    CFLAGS: '-O0',
    // The machine's own setting may name the headers of another Node version.
    npm_config_nodedir: existsSync(join(prefix, 'include/node')) ? prefix : undefined,
  };
}

/** The name of each package on disk, once for each copy. */
function packagesUnder(folder: string) {
  const packages = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter(({ name }) => name === 'package.json')
    .map(({ parentPath }) => realpathSync(parentPath));
  return [...new Set(packages)].flatMap((each) => readManifest(each).name ?? []);
}

/** A user's new project, after `npm install` of these with this Node. */
export async function install(node: string, specifiers: string[]) {
  const folder = emptyFolder();
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  await run('npm', ['install', '--prefer-offline', '--no-audit', ...specifiers], {
    cwd: folder,
    env: environmentFor(node),
  });
  return projectIn(folder, node);
}

function projectIn(folder: string, node: string) {
  const home = emptyFolder();
  const env = { ...environmentFor(node), HOME: home, XDG_STATE_HOME: home };
  return {
    folder,
    run: (program: string, ...args: string[]) => run(program, args, { cwd: folder, env }),
    installed: () => packagesUnder(folder),
    /** The same project once its user has moved to this Node. */
    async under(other: string) {
      await run('npm', ['rebuild', 'better-sqlite3'], { cwd: folder, env: environmentFor(other) });
      return projectIn(folder, other);
    },
  };
}
