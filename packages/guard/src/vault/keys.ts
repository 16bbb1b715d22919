import { createCipheriv, createDecipheriv, createSecretKey, hkdfSync, randomBytes, type KeyObject } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { InputError } from '../errors.js';
import { hmacWith, type Hmac } from './hmac.js';

const format = 1;
const saltEnd = 1 + 16;
const nonceEnd = saltEnd + 12;
const tagBytes = 16;

/** All that is done with the host key. Each purpose has its own derived key. */
export class Keys {
  readonly #host: Uint8Array;
  readonly auditMac: Hmac;
  readonly #callMac: Hmac;
  /** Each writer encrypts under a key of its own, so a counter is a nonce that cannot repeat. */
  readonly #header = Buffer.concat([Buffer.of(format), randomBytes(16), Buffer.alloc(12)]);
  readonly #ownKey: KeyObject;
  #written = 0;
  readonly #writers = new LRUCache<string, KeyObject>({
    max: 256,
    memoMethod: (salt) => this.#derive(`entries ${salt}`),
  });

  constructor(host: Uint8Array) {
    if (host.length < 32) throw new InputError('The host key must have at least 32 bytes.');
    this.#host = host;
    this.#ownKey = this.#writerOf(this.#header);
    this.auditMac = hmacWith(this.#derive('audit').export());
    this.#callMac = hmacWith(this.#derive('calls').export());
  }

  /** Keyed, so that no one can test guesses at the arguments against the log. */
  callDigest(tool: string, canonicalArguments: string): string {
    return this.#callMac(`${tool}\n`, canonicalArguments);
  }

  /** AES-256-GCM. `context` is authenticated too, so a value cannot be moved to another place. */
  encrypt(plain: Uint8Array, context: string): Uint8Array {
    this.#header.writeUIntBE(++this.#written, nonceEnd - 6, 6);
    const cipher = createCipheriv('aes-256-gcm', this.#ownKey, this.#header.subarray(saltEnd));
    cipher.setAAD(Buffer.from(context));
    return Buffer.concat([this.#header, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  }

  /** `undefined` unless this host key encrypted exactly these bytes for this context. */
  decrypt(value: Uint8Array, context: string): Buffer | undefined {
    const bytes = Buffer.from(value.buffer, value.byteOffset, value.length);
    if (bytes.length < nonceEnd + tagBytes || bytes[0] !== format) return undefined;
    const decipher = createDecipheriv('aes-256-gcm', this.#writerOf(bytes), bytes.subarray(saltEnd, nonceEnd));
    decipher.setAAD(Buffer.from(context)).setAuthTag(bytes.subarray(-tagBytes));
    const plain = decipher.update(bytes.subarray(nonceEnd, -tagBytes));
    try {
      decipher.final();
      return plain;
    } catch {
      return undefined;
    }
  }

  #writerOf(header: Buffer): KeyObject {
    return this.#writers.memo(header.toString('hex', 1, saltEnd));
  }

  #derive(purpose: string): KeyObject {
    return createSecretKey(new Uint8Array(hkdfSync('sha256', this.#host, '', `securetoolkit 1 ${purpose}`, 32)));
  }
}
