import { parseHost } from './host.js';

/** A URL in the one form that its spellings share. */
export interface ParsedUrl {
  readonly href: string;
  readonly host: string;
  /** The scheme's own port where none was written. */
  readonly port: number;
}

const defaultPorts = new Map([
  ['https', 443],
  ['http', 80],
  ['wss', 443],
  ['ws', 80],
  ['ftp', 21],
]);

const origin = /^(?:([a-z]+):\/\/)?(\[[^\]]*\]|[^:/?#@]+)(?::(\d{1,5}))?(?=[/?#]|$)/i;
const disputedCharacters = /[\\\s\p{C}]/u;

/** Splits off what names the machine, without the cost of reading the rest. */
export function parseOrigin(text: string): { scheme: string; host: string; port: number; rest: string } | undefined {
  const parts = disputedCharacters.test(text) ? null : origin.exec(text);
  if (parts === null) return undefined;
  const [matched, writtenScheme, writtenHost = '', writtenPort] = parts;
  const scheme = writtenScheme?.toLowerCase() ?? 'https';
  const host = parseHost(writtenHost);
  const port = writtenPort === undefined ? defaultPorts.get(scheme) : Number(writtenPort);
  if (host === undefined || port === undefined || port > 65_535 || !defaultPorts.has(scheme)) return undefined;
  // `tel:123` reads as a scheme just as well as a host and a port.
  if (writtenScheme === undefined && writtenPort !== undefined && !/[.:]|^localhost$/.test(host)) return undefined;
  return { scheme, host, port, rest: text.slice(matched.length) };
}

/**
 * Reads a web URL; one with no scheme is https. Gives `undefined` for anything that two real parsers could read
 * differently: user information, a backslash, white space, control characters, or a disguised IP address.
 */
export function parseUrl(text: string): ParsedUrl | undefined {
  const parts = parseOrigin(text);
  if (parts === undefined) return undefined;
  const { scheme, host, port, rest } = parts;
  const url = URL.parse(`${scheme}://${host}:${port}${rest}`);
  return url === null ? undefined : { href: url.href, host, port };
}
