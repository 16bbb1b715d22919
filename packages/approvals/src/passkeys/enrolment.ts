import { randomBytes } from 'node:crypto';
import {
  generateRegistrationOptions,
  verifyRegistrationResponse,
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
} from '@simplewebauthn/server';
import { z } from 'zod';
import { visible, type Json, type Ledger, type PasskeyAssertion } from '@securetoolkit/guard';
import { refusal, type Visit } from '../visit.js';
import {
  ceremonySeconds,
  descriptorOf,
  Keyring,
  notAccepted,
  passkeyShape,
  transportsShape,
  type Passkey,
} from './keyring.js';

export const creationShape = z.object({
  credentialId: z.base64url(),
  clientDataJSON: z.base64url(),
  attestationObject: z.base64url(),
  transports: transportsShape,
});

const ceremonyShape = z.discriminatedUnion('step', [
  z.object({ version: z.literal(1), challenge: z.string(), step: z.literal('create') }),
  z.object({ version: z.literal(1), challenge: z.string(), step: z.enum(['add', 'remove']), key: passkeyShape }),
]);
type Ceremony = z.infer<typeof ceremonyShape>;

const ceremonyName = 'passkey-ceremony';
const mostKeys = 20;
const mostIdBytes = 1023;
/** EdDSA, ES256 and RS256. The library's own list changes with its release and with what Node supports. */
const supportedAlgorithmIDs = [-8, -7, -257];

function checkRoom(keys: readonly Passkey[]): void {
  if (keys.length >= mostKeys) throw refusal(409, `You can have ${mostKeys} passkeys. Remove one first.`);
}

function withKey(keys: readonly Passkey[], key: Passkey): Passkey[] {
  checkRoom(keys);
  if (keys.some(({ id }) => id === key.id)) notAccepted('it is already enrolled.');
  return [...keys, key];
}

function startAgain(): never {
  throw refusal(409, 'This step has expired or was already used. Start again.');
}

/**
 * Adds and removes passkeys. The first needs the host's leave. Every later change waits in the store, under a challenge
 * of its own, until a key that is already enrolled signs for it.
 */
export class Enrolment {
  readonly #ledger: Ledger;
  readonly #visit: Visit;
  readonly #keyring: Keyring;

  constructor(ledger: Ledger, visit: Visit) {
    this.#ledger = ledger;
    this.#visit = visit;
    this.#keyring = new Keyring(ledger, visit);
  }

  async begin(): Promise<PublicKeyCredentialCreationOptionsJSON> {
    const keys = await this.#keyring.list();
    if (keys.length === 0) this.#checkLeave();
    checkRoom(keys);
    const options = await generateRegistrationOptions({
      rpName: 'SecureToolKit',
      rpID: this.#visit.url.hostname,
      userName: `${visible(this.#visit.person.user)} (approvals)`,
      excludeCredentials: keys.map(descriptorOf),
      supportedAlgorithmIDs,
      timeout: ceremonySeconds * 1000,
      authenticatorSelection: { residentKey: 'discouraged', userVerification: 'required' },
    });
    await this.#keep({ version: 1, step: 'create', challenge: options.challenge });
    return options;
  }

  /** Enrols a first key at once. For a later one, returns what an existing key must sign for `confirm`. */
  async add(
    name: string,
    creation: z.infer<typeof creationShape>,
  ): Promise<PublicKeyCredentialRequestOptionsJSON | undefined> {
    const ceremony = await this.#take();
    if (ceremony.step !== 'create') startAgain();
    const { credentialId: id, transports = [], ...response } = creation;
    const { registrationInfo } = await verifyRegistrationResponse({
      response: { id, rawId: id, type: 'public-key', response, clientExtensionResults: {} },
      expectedChallenge: ceremony.challenge,
      expectedOrigin: this.#visit.url.origin,
      expectedRPID: this.#visit.url.hostname,
      requireUserVerification: true,
      supportedAlgorithmIDs,
    }).catch(notAccepted);
    const { credential } = registrationInfo ?? notAccepted('its attestation is wrong.');
    if (Buffer.byteLength(credential.id, 'base64url') > mostIdBytes) notAccepted('its id is too long.');
    const key: Passkey = {
      id: credential.id,
      name: name || 'Passkey',
      publicKey: Buffer.from(credential.publicKey).toString('base64url'),
      counter: credential.counter,
      transports,
      enrolledAt: Date.now(),
    };
    if ((await this.#keyring.list()).length > 0) return this.#propose('add', key);

    this.#checkLeave();
    await this.#keyring.change((keys) => (keys.length === 0 ? [key] : startAgain()), {
      event: 'passkey',
      outcome: 'enrolled',
      channel: 'page',
    });
    return undefined;
  }

  /** Returns what an existing key must sign for `confirm`. */
  async remove(id: string): Promise<PublicKeyCredentialRequestOptionsJSON> {
    const key = (await this.#keyring.list()).find((candidate) => candidate.id === id);
    if (key === undefined) throw refusal(404, 'You have no such passkey.');
    return this.#propose('remove', key);
  }

  async confirm(assertion: PasskeyAssertion): Promise<void> {
    const ceremony = await this.#take();
    if (ceremony.step === 'create') startAgain();
    const { step, key, challenge } = ceremony;
    const passkey = await this.#keyring.verify(assertion, challenge);
    await this.#keyring.change(
      (keys) => (step === 'add' ? withKey(keys, key) : keys.filter(({ id }) => id !== key.id)),
      {
        event: 'passkey',
        outcome: step === 'add' ? 'enrolled' : 'removed',
        channel: 'page',
        passkey,
      },
    );
  }

  #checkLeave(): void {
    if (!this.#visit.mayEnrol) throw refusal(403, 'This sign-in cannot enrol a first passkey.');
  }

  async #propose(step: 'add' | 'remove', key: Passkey): Promise<PublicKeyCredentialRequestOptionsJSON> {
    const challenge = randomBytes(32).toString('base64url');
    await this.#keep({ version: 1, step, key, challenge });
    return this.#keyring.request(challenge);
  }

  #keep(ceremony: Ceremony): Promise<void> {
    return this.#ledger.documents.update(this.#visit.person, ceremonyName, () => ceremony, {
      seconds: ceremonySeconds,
    });
  }

  /** Removes it in the same step, so that a challenge is good for one try. */
  async #take(): Promise<Ceremony> {
    let taken: Json | undefined;
    await this.#ledger.documents.update(this.#visit.person, ceremonyName, (current) => {
      taken = current;
      return undefined;
    });
    return ceremonyShape.safeParse(taken).data ?? startAgain();
  }
}
