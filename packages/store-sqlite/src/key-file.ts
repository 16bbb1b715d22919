import { randomBytes, randomUUID } from 'node:crypto';
import { closeSync, fsyncSync, linkSync, openSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, parseKey } from '@securetoolkit/guard';

const hasFileModes = process.platform !== 'win32';

/** The file appears whole or not at all. When processes race, the first one's key stands. */
export function createKeyFile(file: string): void {
  const draft = `${file}.${randomUUID()}`;
  try {
    writeFileSync(draft, `${randomBytes(32).toString('hex')}\n`, { flag: 'wx', mode: 0o600, flush: true });
    linkSync(draft, file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  if (hasFileModes) syncFolder(dirname(file));
}

export function readKeyFile(file: string): Uint8Array {
  if (hasFileModes) checkPrivate(file);
  return parseKey(readFileSync(file, 'utf8'), `The key file ${file}`);
}

function checkPrivate(file: string): void {
  const { mode, uid } = statSync(file);
  if (uid !== process.getuid?.()) {
    throw new InputError(
      `The key file ${file} belongs to another account. Run as that account, or use another folder.`,
    );
  }
  if ((mode & 0o077) !== 0) {
    const quoted = `'${file.replaceAll("'", "'\\''")}'`;
    throw new InputError(`The key file ${file} is open to other accounts. Make it private: chmod 600 ${quoted}`);
  }
}

function syncFolder(folder: string): void {
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
