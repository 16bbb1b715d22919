import {
  verifyAuthenticationResponse,
  type AuthenticatorTransport,
  type PublicKeyCredentialRequestOptionsJSON,
} from '@simplewebauthn/server';
import { z } from 'zod';
import {
  messageOf,
  visible,
  type AuditFacts,
  type Json,
  type Ledger,
  type PasskeyAssertion,
} from '@securetoolkit/guard';
import { refusal, type Visit } from '../visit.js';

/** WebAuthn's recommended time for a prompt. */
export const ceremonySeconds = 300;

/** How a browser reaches a key, such as `usb`. WebAuthn asks that unknown ones be kept too. */
export const transportsShape = z.array(z.string().max(32)).max(16).exactOptional();

export const passkeyShape = z.object({
  id: z.string(),
  name: z.string(),
  /** COSE, in base64url. */
  publicKey: z.string(),
  counter: z.number(),
  transports: transportsShape,
  enrolledAt: z.number(),
});
export type Passkey = z.infer<typeof passkeyShape>;

export const assertionShape = z.object({
  credentialId: z.base64url(),
  clientDataJSON: z.base64url(),
  authenticatorData: z.base64url(),
  signature: z.base64url(),
});

const documentName = 'passkeys';
const documentShape = z.object({ version: z.literal(1), keys: z.array(passkeyShape) });

/** A document that does not parse throws: to read it as empty would reopen the first enrolment. */
function keysIn(document: Json | undefined): Passkey[] {
  return document === undefined ? [] : documentShape.parse(document).keys;
}

export function descriptorOf({ id, transports = [] }: Passkey): {
  id: string;
  type: 'public-key';
  transports: AuthenticatorTransport[];
} {
  return { id, type: 'public-key', transports: transports as AuthenticatorTransport[] };
}

export function notAccepted(cause: unknown): never {
  throw refusal(403, `The passkey was not accepted: ${visible(messageOf(cause))}`);
}

/** One person's passkeys. They belong to the page's host name, so a change of port does not lose them. */
export class Keyring {
  readonly #ledger: Ledger;
  readonly #visit: Visit;

  constructor(ledger: Ledger, visit: Visit) {
    this.#ledger = ledger;
    this.#visit = visit;
  }

  async list(): Promise<Passkey[]> {
    return keysIn(await this.#ledger.documents.get(this.#visit.person, documentName));
  }

  /** Atomic: `change` sees the keys as they are when it takes effect. */
  change(change: (keys: Passkey[]) => Passkey[], audit?: AuditFacts): Promise<void> {
    const update = (document: Json | undefined): Json => ({ version: 1, keys: change(keysIn(document)) });
    return this.#ledger.documents.update(this.#visit.person, documentName, update, { audit });
  }

  /** What a browser needs to have `challenge`, which is base64url, signed by one of these keys. */
  async request(challenge: string): Promise<PublicKeyCredentialRequestOptionsJSON> {
    const allowCredentials = (await this.list()).map(descriptorOf);
    if (allowCredentials.length === 0) throw refusal(409, 'You have no passkey yet.');
    return {
      challenge,
      rpId: this.#visit.url.hostname,
      allowCredentials,
      userVerification: 'required',
      timeout: ceremonySeconds * 1000,
    };
  }

  /** Checks the signature, challenge, origin, user verification and counter, and returns the assertion if all hold. */
  async verify(assertion: PasskeyAssertion, challenge: string): Promise<PasskeyAssertion> {
    const { credentialId: id, ...response } = assertion;
    const key = (await this.list()).find((candidate) => candidate.id === id) ?? notAccepted('it is not one of yours.');
    const { verified, authenticationInfo } = await verifyAuthenticationResponse({
      response: { id, rawId: id, type: 'public-key', response, clientExtensionResults: {} },
      credential: { id, counter: key.counter, publicKey: new Uint8Array(Buffer.from(key.publicKey, 'base64url')) },
      expectedChallenge: challenge,
      expectedOrigin: this.#visit.url.origin,
      expectedRPID: this.#visit.url.hostname,
      requireUserVerification: true,
    }).catch(notAccepted);
    if (!verified) notAccepted('its signature is wrong.');
    await this.#advance(id, authenticationInfo.newCounter);
    return assertion;
  }

  /** Checks again, since another request may have used or removed the key meanwhile. Synced keys always count 0. */
  #advance(id: string, counter: number): Promise<void> {
    return this.change((keys) => {
      const key = keys.find((candidate) => candidate.id === id) ?? notAccepted('it has been removed.');
      if (key.counter > 0 && counter <= key.counter) notAccepted('its counter did not advance.');
      return keys.map((other) => (other === key ? { ...key, counter } : other));
    });
  }
}
