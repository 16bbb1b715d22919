import { existsSync, realpathSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import type { Server } from '../servers/server.js';

const climbing = /(?:^|[/\\])\.\.(?:$|[/\\?#])/;

/** The text of a template before its first variable. */
export function fixedPart(template: string): string {
  return template.split('{', 1)[0] ?? '';
}

/** What the client put in a URI after its `fixed` start, with each name and value of a query apart. */
export function filledParts(fixed: string, uri: string): string[] {
  return uri
    .slice(fixed.length)
    .split(/[?&=#;]/)
    .map((part) => unescape(part));
}

export function isWebAddress(text: string): boolean {
  return /^(?:https?|wss?|s?ftp):/.test(URL.parse(text.trim())?.protocol ?? '') || /^\s*https?:/i.test(text);
}

export function isFileUri(text: string): boolean {
  return URL.parse(text)?.protocol === 'file:' || /^\s*file:/i.test(text);
}

/** Whether a URI, beyond its `fixed` start, only chooses among the server's own things: not a host or a page. */
export function staysOnServer(fixed: string, uri: string): boolean {
  const filled = unescape(uri.slice(fixed.length));
  const host = /^[^:]+:\/\/[^/]*$/.test(fixed) ? (unescape(uri).split('/')[2] ?? '') : '';
  const choosesHost = /[.:]|^localhost$/i.test(host) || filled.includes('://');
  return /^[a-z][\w+.-]*:/i.test(fixed) && !isWebAddress(uri) && !choosesHost && !climbing.test(filled);
}

/** Text whose first word has a separator, or that names something in the server's folder. */
export function looksLikePath(text: string, { base, address }: Server): boolean {
  const folder = base ?? ('folder' in address ? address.folder : undefined);
  return /^\s*[^\s/\\]*[/\\]/.test(text) || (text !== '' && folder !== undefined && existsSync(resolve(folder, text)));
}

/** The path in a `file:` URI, and other text as it is. Nothing if servers could read the URI in different ways. */
export function pathOf(text: string): string | undefined {
  if (!isFileUri(text)) return text;
  try {
    return /[?#\p{Cc}]/u.test(text) || climbing.test(unescape(text)) ? undefined : fileURLToPath(text);
  } catch {
    return undefined;
  }
}

/** Whether text, or a URI of any scheme, spells out a path to one of these files or into one of these folders. */
export function namesAny(uri: string, places: readonly string[]): boolean {
  const written = resolve(sep, unescape(URL.parse(uri)?.pathname ?? uri).replace(/^\/(?=[a-z]:)/i, ''));
  const spellings = (path: string): string[] =>
    [path, existsSync(path) ? realpathSync.native(path) : path].map((spelling) =>
      (spelling + sep).normalize().toLowerCase(),
    );
  return places.flatMap(spellings).some((place) => spellings(written).some((path) => path.startsWith(place)));
}
