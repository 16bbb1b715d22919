const asciiName = /^[a-z0-9_-]+(?:\.[a-z0-9_-]+)*$/;
const internationalName = /^[\p{L}\p{M}0-9.-]+$/u;
/** The two IDNA standards send these to different hosts, and some drop the ignorable ones. */
const disputedLetters = /[ßẞς\p{Default_Ignorable_Code_Point}]/u;
const endsInNumber = /(?:^|\.)(?:\d+|0x[0-9a-f]*)$/;
const dottedQuad = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;
const maxNameLength = 254;

/** A host in lower-case ASCII with no final dot, or `undefined` where parsers could reach different machines. */
export function parseHost(text: string): string | undefined {
  if (text.length > maxNameLength) return undefined;
  if (text.startsWith('[')) return parseIpv6(text);
  const host = asciiName.test(text) ? text : respelt(text);
  if (host === undefined || hasBadPunycode(host)) return undefined;
  // Octal, hexadecimal and short forms are an address to one resolver and a name to another.
  return endsInNumber.test(host) && !dottedQuad.test(host) ? undefined : host;
}

/** A lenient client reads `xn--example-` as `example`. `URL` checks such labels only in a name that is not all ASCII. */
function hasBadPunycode(host: string): boolean {
  return host.includes('xn--') && URL.parse(`https://é.${host}`) === null;
}

function respelt(text: string): string | undefined {
  const name = /^[ -~]*$/.test(text) ? text.toLowerCase() : toAscii(text);
  const host = name?.endsWith('.') ? name.slice(0, -1) : name;
  return host !== undefined && asciiName.test(host) ? host : undefined;
}

function toAscii(name: string): string | undefined {
  const undisputed =
    internationalName.test(name) && !disputedLetters.test(name) && name.normalize('NFKC') === name.normalize('NFC');
  return undisputed ? URL.parse(`https://${name}`)?.hostname : undefined;
}

function parseIpv6(text: string): string | undefined {
  const host = /^\[[0-9a-f:]+\]$/i.test(text) ? URL.parse(`https://${text}`)?.hostname : undefined;
  // A mapped address is another spelling of an IPv4 host.
  return host?.startsWith('[::ffff:') ? undefined : host;
}
