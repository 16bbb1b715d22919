import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import layers from './layers.json' with { type: 'json' };

export interface WorkspacePackage {
  readonly name: string;
  readonly folder: string;
}

export const root: string = resolve(import.meta.dirname, '../..');

/** Every package that is published, lowest row first. */
export const publicPackages: readonly WorkspacePackage[] = [...layers.protocol, ...layers.host]
  .flat()
  .map((name) => ({ name, folder: join(root, 'packages', name) }))
  .filter(({ folder }) => !('private' in (JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as object)));
