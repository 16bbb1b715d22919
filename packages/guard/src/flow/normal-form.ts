import { parseEmail, parseUrl } from '@securetoolkit/policy';

/** Nothing longer is a name or an address, so nothing longer is kept as evidence. */
export const maxValueLength = 8192;

/**
 * The one text that all spellings of a value share, or `undefined` if evidence cannot speak for it. A `path` must be
 * absolute already.
 */
export function normalForm(kind: string, value: unknown): string | undefined {
  const text = Number.isSafeInteger(value) ? String(value) : value;
  if (typeof text !== 'string' || text === '' || text.length > maxValueLength) return undefined;
  if (kind === 'email') return parseEmail(text)?.address;
  // A final slash leads to the same site, and has no room to carry anything there.
  return kind === 'url' ? parseUrl(text)?.href.replace(/^([^?#]*)\/$/, '$1') : text;
}
