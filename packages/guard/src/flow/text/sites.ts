import { createRequire } from 'node:module';

/** Names that are reserved or private, and so are missing from the public list. */
const specialUse = ['corp', 'example', 'internal', 'invalid', 'lan', 'local', 'localhost', 'onion', 'test'];
/** Top-level domains that end a file's name far more often than a site's. */
const usualFileEndings = new Set(['java', 'md', 'mov', 'py', 'rs', 'sh', 'zip']);
/** Those that may end either. */
const otherFileEndings = new Set(
  'ac ai am app as bz cab cc cr do gs in la map mk ml mm mo mobi ms nu one pl pm ps pt pub re run sc so st sv tf'.split(
    ' ',
  ),
);
const ipAddress = /^\d{1,3}(?:\.\d{1,3}){3}$/;

/** No real name has more, so a search may stop there. */
export const maxLabels = 127;

let domains: ReadonlySet<string> | undefined;

function isTopLevelDomain(label: string): boolean {
  domains ??= new Set([...(createRequire(import.meta.url)('tlds') as string[]), ...specialUse]);
  return domains.has(label) || label.startsWith('xn--');
}

/** Whether a dotted name with no scheme can only mean a web site. Doubt says no, since yes is evidence. */
export function isSurelySite(host: string, hasPath: boolean): boolean {
  if (/^www\./i.test(host) || ipAddress.test(host)) return true;
  const written = host.slice(host.lastIndexOf('.') + 1);
  const ending = written.toLowerCase();
  // In "done.It is" only a space is missing.
  if (written === host || /^\p{Lu}\p{Ll}/u.test(written)) return false;
  return isTopLevelDomain(ending) && (hasPath || !(usualFileEndings.has(ending) || otherFileEndings.has(ending)));
}

/** Whether a client could make a link of a dotted name with no scheme. Doubt says yes, since no lets it pass. */
export function mayBeSite(host: string, hasPath: boolean): boolean {
  if (/^www\./i.test(host) || ipAddress.test(host)) return true;
  const labels = host.normalize('NFKC').split(/[.。]/);
  if (labels.length > maxLabels) return true;
  return labels.some((label, index) => {
    // Clients end a link where its top-level domain ends, whatever is stuck to it.
    const ending = /^(?:xn--|[a-z]+|[\p{L}\p{M}]+)/u.exec(label.toLowerCase())?.[0] ?? '';
    if (index === 0 || !isTopLevelDomain(ending)) return false;
    const next = labels[index + 1];
    if (next !== undefined) return /^(?:com|net|org)$/.test(ending) || /^\p{Lu}/u.test(next);
    // A further label or a path could carry data out.
    return hasPath || index > 1 || !usualFileEndings.has(ending);
  });
}
