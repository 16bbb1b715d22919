import { chmodSync, existsSync, mkdirSync, readdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@securetoolkit/guard';
import envPaths from 'env-paths';
import { createKeyFile, readKeyFile } from './key-file.js';

export interface StateFolder {
  readonly folder: string;
  readonly database: string;
  readonly key: Uint8Array;
}

/** `$XDG_STATE_HOME/securetoolkit` on Linux; the folder for an application's data elsewhere. */
export function defaultStateFolder(): string {
  const paths = envPaths('securetoolkit', { suffix: '' });
  return process.platform === 'linux' ? paths.log : paths.data;
}

/** Makes whatever is missing, private to its owner. Any number of processes may do so at once. */
export function prepareStateFolder(path: string, givenKey: Uint8Array | undefined): StateFolder {
  const folder = makeFolder(path);
  const database = join(folder, 'store.db');
  const key = givenKey ?? keyFor(database, join(folder, 'key'));
  makeDatabaseFile(database);
  return { folder, database, key };
}

function makeFolder(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new InputError(`The state folder ${path} is a file. Name a folder.`);
  }
  mkdirSync(path, { recursive: true, mode: 0o700 });
  // A folder that already holds files may have other uses, so only an empty one is made private.
  if (statSync(path).uid === process.getuid?.() && readdirSync(path).length === 0) chmodSync(path, 0o700);
  return realpathSync(path);
}

function keyFor(database: string, keyFile: string): Uint8Array {
  // The key is made before the database, so looking in the other order cannot mistake a first start for a lost key.
  const inUse = existsSync(database);
  if (existsSync(keyFile)) return readKeyFile(keyFile);
  if (inUse) {
    throw new InputError(
      `The key file ${keyFile} is missing, and ${database} cannot be read without its key. ` +
        'Restore the file, give the key that the store was made with, or move the folder away to start afresh.',
    );
  }
  createKeyFile(keyFile);
  return readKeyFile(keyFile);
}

/** SQLite would let everyone read it. Its journal files copy this file's mode. */
function makeDatabaseFile(database: string): void {
  try {
    // Never open one that exists: closing it would drop the locks of this process's other connections.
    writeFileSync(database, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    if ((statSync(database).mode & 0o077) !== 0) chmodSync(database, 0o600);
  }
}
