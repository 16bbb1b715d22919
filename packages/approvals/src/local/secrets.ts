import { createHash, randomBytes } from 'node:crypto';

function digestOf(secret: string): string {
  return createHash('sha256').update(secret).digest('base64url');
}

/** Random secrets that each stand for a value, for a time. They are kept by digest, so a look-up's timing tells nothing. */
export class Secrets<Value> {
  readonly #entries = new Map<string, { readonly value: Value; readonly expiresAt: number }>();
  readonly #milliseconds: number;

  constructor(minutes: number) {
    this.#milliseconds = minutes * 60_000;
  }

  issue(value: Value): string {
    // All live equally long, so the expired ones come first.
    for (const [digest, { expiresAt }] of this.#entries) {
      if (expiresAt > Date.now()) break;
      this.#entries.delete(digest);
    }
    const secret = randomBytes(24).toString('base64url');
    this.#entries.set(digestOf(secret), { value, expiresAt: Date.now() + this.#milliseconds });
    return secret;
  }

  find(secret = ''): Value | undefined {
    const entry = this.#entries.get(digestOf(secret));
    return entry && entry.expiresAt > Date.now() ? entry.value : undefined;
  }

  spend(secret: string): Value | undefined {
    const value = this.find(secret);
    this.#entries.delete(digestOf(secret));
    return value;
  }
}
