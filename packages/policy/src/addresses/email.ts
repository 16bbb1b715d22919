import { parseHost } from './host.js';

/** One mailbox, in the one form that its spellings share. */
export interface ParsedEmail {
  readonly address: string;
  readonly domain: string;
}

const maxLength = 512;
const withName = /^(?:[\p{L}\p{M}\d .'_-]*|"[\p{L}\p{M}\d .'_-]*" *)<([^<>]*)>$/u;
/** Leaves out `%` and `!`, which relay to another host, `|` and `/`, which name a program or a file, and `?`, which encodes. */
const localPart = /^(?!-)[\p{L}\p{M}\d#$&'*+=^_{}~-]+(?:\.[\p{L}\p{M}\d#$&'*+=^_{}~-]+)*$/u;

/**
 * Reads exactly one address, bare or as `Name <address>`, and lowers its ASCII letters. Gives `undefined` for anything
 * that two real parsers could read differently: several addresses, comments, quoting, routing or control characters.
 */
export function parseEmail(text: string): ParsedEmail | undefined {
  if (text.length > maxLength) return undefined;
  const mailbox = text.endsWith('>') ? (withName.exec(text)?.[1] ?? '') : text;
  const at = mailbox.indexOf('@');
  if (at < 0 || mailbox[at + 1] === '[') return undefined;
  const local = mailbox.slice(0, at);
  const written = mailbox.slice(at + 1);
  const domain = parseHost(written);
  if (domain === undefined || !localPart.test(local)) return undefined;
  const lowered = /[A-Z]/.test(local) ? local.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : local;
  const unchanged = lowered === local && domain === written;
  return { address: unchanged ? mailbox : `${lowered}@${domain}`, domain };
}
