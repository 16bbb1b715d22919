import { createHmac, hash } from 'node:crypto';

const blockBytes = 64;
/** Past this, joining the text to its prefix would cost more than `createHmac` does. */
const shortText = 4096;

export type Hmac = (prefix: string, text: string) => string;

/**
 * HMAC-SHA-256 (RFC 2104) of a prefix and a text, giving base64url, under the 64 hex digits of a 32-byte key. For a
 * short text, two one-shot hashes are quicker than `createHmac`, and an ASCII key lets the inner pad be text.
 */
export function hmacWith(key: Uint8Array): Hmac {
  const block = Buffer.from(key.toHex());
  if (block.length !== blockBytes) throw new RangeError('The key must have 32 bytes.');
  const innerPad = String.fromCharCode(...block.map((byte) => byte ^ 0x36));
  const outer = Buffer.concat([block.map((byte) => byte ^ 0x5c), Buffer.alloc(32)]);
  return (prefix, text) => {
    if (text.length > shortText) return createHmac('sha256', block).update(prefix).update(text).digest('base64url');
    outer.write(hash('sha256', innerPad + prefix + text, 'binary'), blockBytes, 'binary');
    return hash('sha256', outer, 'base64url');
  };
}
