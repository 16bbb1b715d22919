import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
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

const outsideCheckout = {
  ...process.env,
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
  NODE_PATH: undefined,
};

/** The name of each package on disk, once for each copy. */
function packagesUnder(folder: string) {
  const packages = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter(({ name }) => name === 'package.json')
    .map(({ parentPath }) => realpathSync(parentPath));
  return [...new Set(packages)].flatMap((each) => readManifest(each).name ?? []);
}

/** A user's new project, after `npm install` of these. */
export async function install(specifiers: string[]) {
  const [folder, home] = [emptyFolder(), emptyFolder()];
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  await run('npm', ['install', '--prefer-offline', '--no-audit', ...specifiers], { cwd: folder, env: outsideCheckout });

  const env = { ...outsideCheckout, HOME: home, XDG_STATE_HOME: home };
  return {
    folder,
    run: (program: string, ...args: string[]) => run(program, args, { cwd: folder, env }),
    installed: () => packagesUnder(folder),
  };
}
