import { existsSync, realpathSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';

/** The text of a template before its first variable. */
export function fixedPart(template: string): string {
  return template.split('{', 1)[0] ?? '';
}

export function isWebAddress(uri: string): boolean {
  return /^\s*(?:https?|wss?|s?ftp):/i.test(uri);
}

/** Whether filling in the template can only choose among the server's own things: not a host, a page or a file. */
export function staysOnServer(template: string, uri: string): boolean {
  const fixed = fixedPart(template);
  const climbs = /(?:^|[/\\])\.\.(?:$|[/\\?#])|:\/\//.test(unescape(uri.slice(fixed.length)));
  return /^[a-z][\w+.-]*:\/\/[^/]+\//i.test(fixed) && !isWebAddress(fixed) && !/^file:/i.test(fixed) && !climbs;
}

/** Whether a URI of any scheme spells out a path to one of these files or into one of these folders. */
export function namesAny(uri: string, places: readonly string[]): boolean {
  const written = resolve(sep, unescape(URL.parse(uri)?.pathname ?? uri).replace(/^\/(?=[a-z]:)/i, ''));
  const spellings = (path: string): string[] =>
    [path, existsSync(path) ? realpathSync.native(path) : path].map((spelling) =>
      (spelling + sep).normalize().toLowerCase(),
    );
  return places.flatMap(spellings).some((place) => spellings(written).some((path) => path.startsWith(place)));
}
