import { InputError } from '../errors.js';

const leastBytes = 32;

/** Reads a host key from hex, base64 or bytes. An error names `source`, and never the key. */
export function parseKey(key: string | Uint8Array, source = 'The key'): Uint8Array {
  const bytes = typeof key === 'string' ? decode(key.trim()) : key;
  const advice = 'Make one with "openssl rand -hex 32".';
  if (!(bytes instanceof Uint8Array)) throw new InputError(`${source} must be hex or base64 text. ${advice}`);
  if (bytes.length < leastBytes) {
    throw new InputError(`${source} holds ${bytes.length} bytes, and needs at least ${leastBytes}. ${advice}`);
  }
  return Uint8Array.from(bytes);
}

function decode(text: string): Uint8Array | undefined {
  // Hex digits are base64 digits too. Read that way, a hex key that was cut short would pass as a longer one.
  if (/^[\da-f]*$/i.test(text)) return text.length % 2 === 0 ? Buffer.from(text, 'hex') : undefined;
  return /^[\w+/-]+={0,2}$/.test(text) ? Buffer.from(text, 'base64') : undefined;
}
