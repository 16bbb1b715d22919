import { decodeHTML } from 'entities/decode';
import { linkEnd } from './link-end.js';
import { maxLabels, mayBeSite } from './sites.js';

export interface Link {
  readonly kind: 'url' | 'email';
  readonly text: string;
}

const maxAddressLength = 512;
const none: readonly Link[] = [];
/** No link can be written without one of these, and most prose has none. */
const linkSign = /[.:。．｡][^ \r\n]|[/\\=&]/;
/**
 * Markup that fetches or links to whatever it holds. Browsers drop white space from it, so it is taken whole. The search
 * goes on inside the quotation marks, since they may be a decoy that hides real markup.
 */
const markup =
  /(?:\b(?:href|src|srcset|srcdoc|action|formaction|background|poster|ping|data|codebase)\s*=|\burl\(|@import)\s*(?:(?="([^"]*)|'([^']*))|([^\s"'<>)]+))/gi;

const label = String.raw`[\p{L}\p{N}\p{M}\p{So}_-]`;
const linkStart = new RegExp(
  [
    String.raw`(?<scheme>(?<![a-z])[a-z][a-z\d+-]{0,31}:\/\/|(?:https?|ftp|wss?):(?=[^*_])|\bfile:[/\\]|\b(?:mailto|xmpp|javascript|vbscript|magnet|skype):(?=[^*_])|\b(?:tel|sms|callto|facetime):[+\d]|\bdata:[\w+./-]{0,64}[;,])`,
    // A destination in Markdown may have any scheme, or none and two slashes.
    String.raw`(?<destination>(?<=\]\(|\]:|<)(?:[a-z][a-z\d+.-]{1,31}:(?=.)|[/\\]{2})|(?:\/\/|\\\\)(?=\[|\d|[\w-]{1,63}[.%\\]))`,
    String.raw`(?<host>${label}{1,64}(?:[.。．｡]${label}{1,64}){0,${maxLabels}})`,
  ].join('|'),
  'giu',
);
const address = /[\p{L}\p{N}.+_'-]{1,64}@/uy;

/** Whatever a mail or chat client could turn into a link or fetch, in plain text, Markdown or HTML. It may repeat. */
export function linksIn(text: string): readonly Link[] {
  if (!linkSign.test(text)) return none;
  const links: Link[] = [];
  const written = text.replaceAll('&amp;', '&');
  for (const reading of new Set([written, rendered(written)])) {
    if (reading.includes('<')) collectFromMarkup(reading, links);
    for (const [run] of reading.matchAll(/\S+/g)) if (linkSign.test(run)) collectFromRun(run, links);
  }
  return links;
}

/** The text as a reader's client would show it. */
function rendered(text: string): string {
  return decodeHTML(text.replace(/&(?![#\w]+;|#)/g, '&amp;'))
    .replace(/\p{Default_Ignorable_Code_Point}|\\(?=[!-/:-@[\]-`{-~])/gu, '')
    .replace(/(\][(:])\s+/g, '$1');
}

function collectFromMarkup(text: string, links: Link[]): void {
  for (const [, double, single, bare] of text.matchAll(markup)) {
    const value = (double ?? single ?? bare ?? '').trim();
    if (value !== '' && !/^(?:#|cid:)/i.test(value)) links.push(linkOf(value));
  }
}

/** Reads text with no white space in it. */
function collectFromRun(run: string, links: Link[]): void {
  const lastAt = run.lastIndexOf('@');
  linkStart.lastIndex = 0;
  for (let match = linkStart.exec(run); match; match = linkStart.exec(run)) {
    const host = match.groups?.host;
    const after = linkStart.lastIndex;
    const start = match.index + (/^[_-]*/.exec(host ?? '')?.[0].length ?? 0);
    address.lastIndex = match.index;
    const isAddress = host !== undefined && start < lastAt && address.test(run) && isMailHost(run, address.lastIndex);
    if (
      host !== undefined &&
      !isAddress &&
      !mayBeSite(run.slice(start, after), /^(?:[/?#][^*_)"']|:\d)/.test(run.slice(after, after + 2)))
    ) {
      // In "see_https://", the scheme is part of what was just passed over.
      if (run[after] === ':')
        linkStart.lastIndex = Math.max(match.index + 1, after - (/[a-z]*$/i.exec(host.slice(-32))?.[0].length ?? 0));
      continue;
    }
    const end = isAddress ? addressEnd(run, start) : linkEnd(run, start);
    // A client that reads on past the end would take all before an @ for a user name, and go to the host after it.
    const misleads = host === undefined && end <= lastAt && !/^mailto:/i.test(match[0]);
    links.push(
      isAddress ? { kind: 'email', text: run.slice(start, end) } : linkOf(run.slice(start, misleads ? undefined : end)),
    );
    if (misleads) return;
    linkStart.lastIndex = Math.max(end, after);
  }
}

function isMailHost(run: string, start: number): boolean {
  return mayBeSite(/^[\p{L}\p{N}.-]*/u.exec(run.slice(start, start + 255))?.[0] ?? '', true);
}

/** Addresses are listed with a comma and no space more often than links are. */
function addressEnd(run: string, start: number): number {
  const text = run.slice(start, start + maxAddressLength);
  return start + linkEnd(text.slice(0, text.search(/[,;]|$/)), 0);
}

function linkOf(text: string): Link {
  if (/^mailto:/i.test(text)) return { kind: 'email', text: text.slice('mailto:'.length) };
  return { kind: 'url', text: text.startsWith('//') ? `https:${text}` : text };
}
