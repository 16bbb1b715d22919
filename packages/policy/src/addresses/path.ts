/** An absolute path by segments. On Windows the drive, or the server and the share, come first. */
export interface ParsedPath {
  readonly style: 'posix' | 'windows';
  readonly segments: readonly string[];
}

const windowsRoot = /^(?:[a-z]:[\\/]|\\\\[^\\/]+[\\/][^\\/])/i;
/** Windows drops a final dot or space, reads a colon as a stream, and opens a device for these names in any folder. */
const windowsAlias = /[. ]$|[:?*<>|"]|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

/** Reads an absolute, already resolved path. One that is relative or still holds `.` or `..` gives `undefined`. */
export function parsePath(text: string): ParsedPath | undefined {
  if (text.includes('\0')) return undefined;
  if (text.startsWith('/')) {
    const segments = text.split('/').filter(Boolean);
    return segments.includes('..') || segments.includes('.') ? undefined : { style: 'posix', segments };
  }
  if (!windowsRoot.test(text)) return undefined;
  const segments = text.split(/[\\/]/).filter(Boolean);
  const hasDrive = text[1] === ':';
  if (segments.some((segment, index) => (index > 0 || !hasDrive) && windowsAlias.test(segment))) return undefined;
  return { style: 'windows', segments };
}

export function contains(folder: ParsedPath, path: ParsedPath): boolean | undefined {
  if (folder.style !== path.style) return undefined;
  if (folder.segments.length > path.segments.length) return false;
  let certain = true;
  for (const [index, expected] of folder.segments.entries()) {
    const actual = path.segments[index] ?? '';
    if (actual === expected) continue;
    if (folded(actual) !== folded(expected)) return false;
    // Whether these are one name is up to the volume, except that Windows always ignores ASCII case.
    certain &&= path.style === 'windows' && /^[ -~]*$/.test(actual + expected);
  }
  return certain ? true : undefined;
}

function folded(segment: string): string {
  return segment.normalize('NFD').toUpperCase().toLowerCase();
}

/**
 * Whether a resolved path is the folder or lies below it, compared by segments. It is `undefined` if either does not
 * parse, or if the answer depends on whether the volume tells case and accent encodings apart.
 */
export function isInside(path: string, folder: string): boolean | undefined {
  const parsedPath = parsePath(path);
  const parsedFolder = parsePath(folder);
  return parsedPath && parsedFolder && contains(parsedFolder, parsedPath);
}
