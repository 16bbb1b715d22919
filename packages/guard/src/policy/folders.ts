import { dirname, resolve } from 'node:path';
import { expandHome, resolvePath } from '../paths/resolve.js';
import type { PolicySource } from './policy.js';
import { quote, type Path, type Problems } from './problems.js';

/** A folder as the policy means it: relative to its file, or without one to the working directory. */
export function absoluteFolder(written: string, source: PolicySource | undefined): string {
  return resolve(source ? dirname(source.file) : '.', expandHome(written));
}

/** Follows links now, as they will be followed in arguments. */
export function readFolder(written: string, at: Path, problems: Problems): string {
  const folder = absoluteFolder(written, problems.source);
  const resolved = resolvePath(folder, undefined);
  if (written.includes('*'))
    problems.error(at, `${quote(written)} is a glob. Name the folder itself, which covers all that is below it.`);
  else if (/^(?:\$\w|%\w+%)/.test(written))
    problems.error(at, `${quote(written)} holds a variable, which a folder cannot. ~ stands for the home folder.`);
  else if (process.platform !== 'win32' && /^[a-z]:[\\/]|\\/i.test(written))
    problems.error(at, `${quote(written)} is a Windows path. Write folders with / and relative to the policy.`);
  else if (resolved === null)
    problems.error(at, `The folder ${quote(written)} cannot be resolved. Check its links and permissions.`);
  return resolved ?? folder;
}
