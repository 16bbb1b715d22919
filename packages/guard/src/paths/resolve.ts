import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';

export const maxPathLength = 4096;
const maxLinks = 40;

// Servers differ on these: some expand `~`, trim spaces and quotes, read URLs, or take `\` for a separator.
const ambiguous =
  sep === '/' ? /^[~\s"']|[\s"']$|^[a-z][a-z0-9+.-]*:\/|\\/i : /^[~\s"']|[\s"']$|^[a-z][a-z0-9+.-]+:\//i;

/** Where a path really leads, or `null` if that is in doubt. A new file is placed through its nearest existing parent. */
export function resolvePath(written: string, base: string | undefined): string | null {
  if (written === '' || ambiguous.test(written)) return null;
  const [first = null, second = first] = readingsOf(written, base);
  return first === second ? first : null;
}

/** A server may remove `..` before it follows links, or leave both to the system. The two can lead apart. */
export function readingsOf(written: string, base: string | undefined): (string | null)[] {
  if (written.length > maxPathLength || written.includes('\0')) return [];
  const absolute = isAbsolute(written) ? written : base === undefined ? undefined : base + sep + written;
  if (absolute === undefined) return [];
  return written.includes('..') ? [follow(resolve(absolute)), follow(absolute)] : [follow(resolve(absolute))];
}

export function expandHome(path: string): string {
  return /^~(?:$|[/\\])/.test(path) ? homedir() + path.slice(1) : path;
}

function follow(path: string, links = 0): string | null {
  try {
    const missing: string[] = [];
    let existing = path;
    while (!exists(existing)) {
      // Some servers fall back on another Unicode spelling of a name, which may be a link.
      if (spellings(existing).some(exists) || dirname(existing) === existing) return null;
      missing.unshift(basename(existing));
      existing = dirname(existing);
    }
    if (missing.includes('..')) return follow(join(realpathSync.native(existing), ...missing), links);
    if (!lstatSync(existing).isSymbolicLink()) return join(realpathSync.native(existing), ...missing);
    // Followed by hand, since writing through a dangling link creates its target.
    if (links === maxLinks) return null;
    const target = readlinkSync(existing);
    const parent = isAbsolute(target) ? [] : [realpathSync.native(dirname(existing))];
    return follow([...parent, target, ...missing].join(sep), links + 1);
  } catch {
    return null;
  }
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function spellings(path: string): string[] {
  const name = basename(path);
  return [name.normalize('NFC'), name.normalize('NFD')]
    .filter((other) => other !== name)
    .map((other) => join(dirname(path), other));
}
