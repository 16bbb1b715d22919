import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { allPackages, root } from '../packages.js';

const configuration = [
  '.dependency-cruiser.js',
  '.gitignore',
  'LICENSE',
  'nx.json',
  'package.json',
  'package-lock.json',
  'tools/workspace',
  'tsconfig.base.json',
];

/** A workspace with the real configuration and manifests but no source, in which a test can break the rules. */
export function scratchWorkspace() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'securetoolkit-workspace-')));
  afterAll(() => rmSync(folder, { recursive: true }));

  const manifests = allPackages.map(({ name }) => `packages/${name}/package.json`);
  for (const path of [...configuration, ...manifests])
    cpSync(join(root, path), join(folder, path), { recursive: true });

  mkdirSync(join(folder, 'node_modules/@securetoolkit'), { recursive: true });
  for (const name of readdirSync(join(root, 'node_modules')).filter((name) => name !== '@securetoolkit')) {
    symlinkSync(join(root, 'node_modules', name), join(folder, 'node_modules', name));
  }
  for (const { name, manifest } of allPackages) {
    symlinkSync(join(folder, 'packages', name), join(folder, 'node_modules', manifest.name));
  }

  return {
    folder,
    write(files: Record<string, string>) {
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text);
      }
    },
    npm(...args: string[]) {
      const env = { ...process.env, NO_COLOR: '1', FORCE_COLOR: '0' };
      const { status, stdout, stderr } = spawnSync('npm', args, { cwd: folder, env, encoding: 'utf8' });
      return { status, output: stdout + stderr };
    },
  };
}
