import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { publicPackages, requirementsOf, root, type WorkspacePackage } from '../workspace/packages.js';

/** The named packages and all of ours that they need, so that npm looks for none of them in a registry. */
export function withRequirements(names: readonly string[]): WorkspacePackage[] {
  const wanted = new Set(names.map((name) => `@securetoolkit/${name}`));
  // A package needs only lower rows, so one pass from the top finds them all.
  for (const each of publicPackages.toReversed()) {
    if (wanted.has(each.manifest.name)) for (const name of Object.keys(requirementsOf(each))) wanted.add(name);
  }
  return publicPackages.filter(({ manifest }) => wanted.has(manifest.name));
}

export function tarballOf({ name, manifest }: WorkspacePackage, folder: string): string {
  return join(folder, `securetoolkit-${name}-${manifest.version}.tgz`);
}

/** Packs what the last build left. */
export function writeTarballs(packages: readonly WorkspacePackage[], folder: string): void {
  mkdirSync(folder, { recursive: true });
  const workspaces = packages.map(({ manifest }) => `--workspace=${manifest.name}`);
  // npm's own script, since on Windows `npm` is no program that can be started without a shell.
  const npm = process.env.npm_execpath;
  if (npm === undefined) throw new Error('Run this as "npm run pack".');
  execFileSync(process.execPath, [npm, 'pack', '--loglevel=error', `--pack-destination=${folder}`, ...workspaces], {
    cwd: root,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
