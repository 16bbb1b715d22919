import { createHmac, hash } from 'node:crypto';

const blockBytes = 64;
/** Past this, joining the text to its prefix would cost more than `createHmac` does. */
const shortText = 32 * 1024;
const encoder = new TextEncoder();
const piece = new Uint8Array(64 * 1024);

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
    if (text.length > shortText) return inPieces(block, prefix, text);
    outer.write(hash('sha256', innerPad + prefix + text, 'binary'), blockBytes, 'binary');
    return hash('sha256', outer, 'base64url');
  };
}

/** Given the whole text, Node would first copy all of it. */
function inPieces(key: Uint8Array, prefix: string, text: string): string {
  const hmac = createHmac('sha256', key).update(prefix);
  for (let rest = text; rest !== '';) {
    const { read, written } = encoder.encodeInto(rest, piece);
    hmac.update(piece.subarray(0, written));
    rest = rest.slice(read);
  }
  return hmac.digest('base64url');
}
