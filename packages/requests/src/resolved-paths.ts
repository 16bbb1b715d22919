import { fail, readList } from '@securetoolkit/foundation';

/** A path argument as it was written, and the absolute path that it leads to, or null if the host could not tell. */
export type ResolvedPathEntry = readonly [written: string, resolved: string | null];

export const maxResolvedPaths = 1_000_000;

const absolute = /^(?:\/|[A-Za-z]:[\\/]|\\\\)/;

/** An entry may repeat, as a list may name a path twice, but one written path cannot lead to two places. */
export function readResolvedPaths(entries: unknown): ReadonlyMap<string, string | null> {
  const paths = new Map<string, string | null>();
  for (const [written, resolved] of readList(entries, maxResolvedPaths, 'resolvedPaths', readEntry)) {
    if (paths.has(written) && paths.get(written) !== resolved) fail('duplicate', 'resolvedPaths');
    paths.set(written, resolved);
  }
  return paths;
}

function readEntry(entry: unknown): ResolvedPathEntry {
  const [written, resolved] = Array.isArray(entry) && entry.length === 2 ? (entry as unknown[]) : [];
  if (typeof written !== 'string') fail('malformed', 'resolvedPaths');
  if (resolved === null || (typeof resolved === 'string' && absolute.test(resolved))) return [written, resolved];
  return fail('malformed', 'resolvedPaths');
}
