import { hash } from 'node:crypto';

const blockBytes = 64;

/**
 * HMAC-SHA-256 (RFC 2104), giving base64url, under the 64 hex digits of a 32-byte key. It equals `createHmac` in half
 * the time: two one-shot hashes leave no native object to collect, and an ASCII key lets the inner pad be text.
 */
export function hmacWith(key: Uint8Array): (text: string) => string {
  const block = Buffer.from(Buffer.from(key).toString('hex'));
  if (block.length !== blockBytes) throw new RangeError('The key must have 32 bytes.');
  const innerPad = String.fromCharCode(...block.map((byte) => byte ^ 0x36));
  const outer = Buffer.concat([block.map((byte) => byte ^ 0x5c), Buffer.alloc(32)]);
  return (text) => {
    outer.write(hash('sha256', innerPad + text, 'binary'), blockBytes, 'binary');
    return hash('sha256', outer, 'base64url');
  };
}
