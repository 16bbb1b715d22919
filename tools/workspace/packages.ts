import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import layers from './layers.json' with { type: 'json' };

type Ranges = Readonly<Record<string, string>>;

export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly private?: boolean;
  readonly dependencies?: Ranges;
  readonly devDependencies?: Ranges;
  readonly peerDependencies?: Ranges;
}

export interface WorkspacePackage {
  /** Without the scope. */
  readonly name: string;
  readonly folder: string;
  readonly manifest: Manifest;
}

export const root = resolve(import.meta.dirname, '../..');

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
}

/** All that a package needs at run time. */
export function requirementsOf({ manifest }: WorkspacePackage): Ranges {
  return { ...manifest.dependencies, ...manifest.peerDependencies };
}

/** Lowest row first. */
export const allPackages: readonly WorkspacePackage[] = [...layers.protocol, ...layers.host].flat().map((name) => {
  const folder = join(root, 'packages', name);
  return { name, folder, manifest: readManifest(folder) };
});

export const publicPackages: readonly WorkspacePackage[] = allPackages.filter(({ manifest }) => !manifest.private);
