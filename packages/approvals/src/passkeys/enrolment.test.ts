import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { isoCBOR } from '@simplewebauthn/server/helpers';
import { expect, test } from 'vitest';
import { ada, office } from '../../../guard/test/office.js';
import { approvalsPage } from '../page.js';

const origin = 'https://app.example.com';
const sha256 = (data: string | Buffer) => createHash('sha256').update(data).digest();
const clientData = (type: string, challenge: string) => Buffer.from(JSON.stringify({ type, challenge, origin }));
const [verified, withCredential] = [0x05, 0x40];
const header = (flags: number) => Buffer.concat([sha256('app.example.com'), Buffer.of(flags, 0, 0, 0, 0)]);

/** A passkey in software, which counts nothing, as synced ones do. */
function passkey({ id = randomBytes(16), algorithm = -7 } = {}) {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const { x, y } = publicKey.export({ format: 'jwk' });
  const [left, right] = [x, y].map((part) => new Uint8Array(Buffer.from(part, 'base64url')));
  const cose = isoCBOR.encode(new Map().set(1, 2).set(3, algorithm).set(-1, 1).set(-2, left).set(-3, right));
  const idLength = Buffer.of(id.length >> 8, id.length);
  const authData = new Uint8Array(
    Buffer.concat([header(verified | withCredential), Buffer.alloc(16), idLength, id, cose]),
  );
  const attestation = isoCBOR.encode(new Map().set('fmt', 'none').set('attStmt', new Map()).set('authData', authData));
  const credentialId = id.toString('base64url');
  return {
    create: ({ challenge }) => ({
      credentialId,
      clientDataJSON: clientData('webauthn.create', challenge).toString('base64url'),
      attestationObject: Buffer.from(attestation).toString('base64url'),
      transports: ['usb', 'newer'],
    }),
    sign({ challenge }) {
      const data = clientData('webauthn.get', challenge);
      return {
        credentialId,
        clientDataJSON: data.toString('base64url'),
        authenticatorData: header(verified).toString('base64url'),
        signature: sign('sha256', Buffer.concat([header(verified), sha256(data)]), privateKey).toString('base64url'),
      };
    },
  };
}

async function visit() {
  const { guard, clock } = await office();
  const page = approvalsPage({ ledger: guard, url: origin, person: () => ({ ...ada, mayEnrol: true }) });
  const first = passkey();
  async function post(step: string, body = {}) {
    const headers = { Origin: origin, 'Content-Type': 'application/json' };
    const request = { method: 'POST', headers, body: JSON.stringify(body) };
    const response = await page.request(`${origin}/passkeys/${step}`, request);
    if (!response.ok) throw new Error((await response.json()).message);
    return response.json();
  }
  /** Gives what the first key was asked to sign. */
  async function enrol(key = passkey(), { name = 'Key', seconds = 0 } = {}) {
    const creation = key.create(await post('begin'));
    clock.offset += seconds * 1000;
    const { request } = await post('add', { name, creation });
    if (request) await post('confirm', { assertion: first.sign(request) });
    return request;
  }
  await enrol(first);
  return { post, enrol, first, count: async () => (await guard.documents.get(ada, 'passkeys')).keys.length };
}

test('a person has at most 20 passkeys', async () => {
  const { enrol, count } = await visit();
  for (let keys = 1; keys < 20; keys++) await enrol();
  await expect(enrol()).rejects.toThrow('You can have 20 passkeys');
  expect(await count()).toBe(20);
});

test('the browser is told how long a prompt lasts, and how to reach each key', async () => {
  const { post, enrol } = await visit();
  const keys = [{ transports: ['usb', 'newer'] }];
  expect(await post('begin')).toMatchObject({ timeout: 300_000, excludeCredentials: keys });
  expect(await enrol()).toMatchObject({ timeout: 300_000, allowCredentials: keys });
});

test('a key is taken with the longest id and name, after almost 5 minutes', async () => {
  const { enrol, count } = await visit();
  await enrol(passkey({ id: randomBytes(1023) }), { name: 'x'.repeat(60), seconds: 290 });
  expect(await count()).toBe(2);
});

test('a key is refused late, twice, with a longer id or name, or with an algorithm that was not offered', async () => {
  const { enrol, first, count } = await visit();
  await expect(enrol(passkey(), { seconds: 301 })).rejects.toThrow('expired');
  await expect(enrol(first)).rejects.toThrow('already enrolled');
  await expect(enrol(passkey({ id: randomBytes(1024) }))).rejects.toThrow('id is too long');
  await expect(enrol(passkey(), { name: 'x'.repeat(61) })).rejects.toThrow('request');
  await expect(enrol(passkey({ algorithm: -65_535 }))).rejects.toThrow('-65535');
  expect(await count()).toBe(1);
});
