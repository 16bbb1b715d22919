import { domainToASCII, domainToUnicode } from 'node:url';
import { distance } from 'fastest-levenshtein';
import type { Json } from '@securetoolkit/requests';

export interface Host {
  /** In ASCII, as it is looked up. Empty if it is no valid name. */
  readonly name: string;
  /** Something stands before an `@` in a URL, where it can pass for the host. */
  readonly disguised: boolean;
}

const longestName = 253;
const hostKinds = new Set(['url', 'host', 'domain']);

/** The host that a value names, if its kind or its shape says that it is a URL or an email address. */
export function hostOf(value: Json | undefined, kind?: string): Host | undefined {
  if (typeof value !== 'string') return undefined;
  const scheme = /^(?:https?:[/\\]*|[a-z][a-z\d+.-]{0,30}:\/\/)/i.exec(value)?.[0];
  if (scheme?.toLowerCase().startsWith('file:')) return undefined;
  if (scheme !== undefined || hostKinds.has(kind ?? '')) {
    const authority = value.slice(scheme?.length).split(/[/\\?#]/, 1)[0] ?? '';
    return { name: nameAfterAt(authority), disguised: authority.includes('@') };
  }
  const isAddress = kind === 'email' ? value.split('@', 3).length === 2 : /^[^\s@/]{1,64}@[^\s@/]{1,253}$/.test(value);
  return isAddress ? { name: nameAfterAt(value), disguised: false } : undefined;
}

function nameAfterAt(text: string): string {
  const written = text.slice(text.lastIndexOf('@') + 1);
  const name = written.length > longestName ? '' : domainToASCII(written.replace(/(:\d*|>)$/, ''));
  return /^[\w.:[\]-]+$/.test(name) ? name : '';
}

/** A label wholly in one of these writing systems cannot pass for a Latin one. */
const distinctLabels = [
  ['Han', 'Hiragana', 'Katakana'],
  ['Hangul'],
  ['Arabic'],
  ['Hebrew'],
  ['Devanagari'],
  ['Thai'],
].map((scripts) => new RegExp(`^[\\d${scripts.map((name) => `\\p{scx=${name}}`).join('')}-]+$`, 'u'));

function mayImitateLatin(label: string): boolean {
  return label.startsWith('xn--') && !distinctLabels.some((pattern) => pattern.test(domainToUnicode(label)));
}

function resembles(name: string, known: string): boolean {
  if (name.endsWith(`.${known}`)) return false;
  const slips = known.length < 8 ? 1 : 2;
  return name.startsWith(`${known}.`) || name.endsWith(known) || distance(name, known) <= slips;
}

/** `known` holds hosts that the person has reason to trust. A warning holds only ASCII, so it needs no escaping. */
export function hostWarnings({ name, disguised }: Host, known: readonly string[]): string[] {
  if (name === '') return [];
  const warnings = disguised ? [`The real host is ${name}, not what stands before the @.`] : [];
  if (name.split('.').some(mayImitateLatin)) {
    warnings.push(`Possible look-alike: this host has letters that can pass for others. Its real name is ${name}.`);
  }
  const imitated = known.includes(name) ? undefined : known.find((other) => resembles(name, other));
  if (imitated !== undefined) warnings.push(`Possible look-alike: ${name} is not ${imitated}.`);
  return warnings;
}
