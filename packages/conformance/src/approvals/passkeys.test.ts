import { describe, expect, test } from 'vitest';
import {
  axeViolations,
  ending,
  needsChromium,
  press,
  problem,
  securityKey,
  useChromium,
} from '../../test/approvals/chromium.js';
import { ada, office, signIn } from '../../test/approvals/office.js';

const approvals = { require: 'passkey' };

describe.runIf(needsChromium())('passkeys in Chromium', () => {
  const open = useChromium();

  async function enrolled() {
    const place = await office({ approvals });
    const server = await place.serve();
    const page = await open(server.link({ mayEnrol: true }));
    const key = await securityKey(page);
    await page.getByLabel('Name of the new passkey').fill('<b>Laptop\u202e');
    await press(page, 'Add a passkey');
    expect(await page.textContent('.key strong')).toBe('<b>Laptop⟨U+202E⟩');
    const keyCount = async () => (await place.guard.documents.get(ada, 'passkeys')).keys.length;
    return { ...place, server, page, key, keyCount, client: await signIn(server.link()) };
  }

  /** Has the page's authenticator sign, through the page's own module. */
  const signed = (page, base, request) =>
    page.evaluate(`import('${base}/assets/webauthn.js').then(({ sign }) => sign(${JSON.stringify(request)}))`);

  test('a passkey signs the exact call, on another port too, and the audit log keeps the assertion', async () => {
    const { guard, serve, ask, mail, audit, page } = await enrolled();
    await page.waitForSelector('button:enabled');
    expect(await axeViolations(page)).toEqual([]);
    const question = await ask();
    await page.goto((await serve()).link({ approval: question.id, passkeyOnly: true }));
    await press(page, 'Approve with passkey');
    expect(await ending(page)).toBe('Approved');
    expect((await mail(question.args)).status).toBe('executed');

    const [{ passkey }] = await audit({ outcome: 'approved' });
    expect(JSON.parse(Buffer.from(passkey.clientDataJSON, 'base64url')).challenge).toBe(question.commitment);
    expect(await audit({ outcome: 'enrolled' })).toHaveLength(1);
    expect((await guard.audit.verify()).problems).toEqual([]);
  });

  test('only a fresh, verified signature of this call, made on this page, approves', async () => {
    const { serve, server, ask, stateOf, page, key, client } = await enrolled();
    const [question, other] = [await ask(), await ask({ to: 'bob@example.com' })];
    const requestFor = async ({ id }) => (await client.post(`/question/${id}/challenge`)).json();
    const answer = ({ id }, assertion) => client.post(`/question/${id}/answer`, { decision: 'approve', assertion });
    const refusalOf = async (assertion) => (await (await answer(question, assertion)).json()).message;
    const request = await requestFor(question);
    const early = await signed(page, client.base, request);
    const forOther = await signed(page, client.base, await requestFor(other));

    expect(await refusalOf(undefined)).toMatch(/passkey/);
    expect(await refusalOf(forOther)).toMatch(/challenge/);
    expect(await refusalOf({ ...early, signature: forOther.signature })).toMatch(/signature/);
    expect(await refusalOf({ ...early, credentialId: 'AAAA' })).toMatch(/not one of yours/);
    expect((await answer(other, forOther)).status).toBe(200);
    expect(await refusalOf(early)).toMatch(/counter/);

    await page.goto((await serve()).link());
    expect(await refusalOf(await signed(page, page.url(), request))).toMatch(/origin/);

    await page.goto(server.link());
    await key.send('setResponseOverrideBits', { isBadUV: true });
    const unverified = await signed(page, client.base, { ...request, userVerification: 'discouraged' });
    expect(await refusalOf(unverified)).toMatch(/verif/);
    expect(await stateOf(question)).toBe('pending');
  });

  test("a question's link can reject, but can neither approve nor enrol a first key", async () => {
    const { serve, ask } = await office({ approvals });
    const server = await serve();
    const question = await ask();
    const client = await signIn(server.link({ approval: question.id }));
    expect((await client.post('/passkeys/begin')).status).toBe(403);

    const page = await open(server.link({ approval: question.id }));
    expect(await page.getByRole('button').allInnerTexts()).toEqual(['Reject']);
    await press(page, 'Reject');
    expect(await ending(page)).toBe('Rejected');
  });

  test('adding or removing a key needs one that is already enrolled', async () => {
    const { page, key: first, keyCount, client, audit } = await enrolled();
    const second = await first.plugIn();
    const { credentials } = await first.send('getCredentials');
    await first.send('clearCredentials');
    await first.present(false);

    // The new key alone cannot vouch for itself, even under an enrolment link.
    await press(page, 'Add a passkey');
    expect(await problem(page)).toMatch(/Nothing changed/);
    const [newcomer] = (await second.send('getCredentials')).credentials;
    const { request } = await (
      await client.post('/passkeys/remove', { id: await page.getAttribute('.key button', 'data-id') })
    ).json();
    const allowCredentials = [
      { type: 'public-key', id: Buffer.from(newcomer.credentialId, 'base64').toString('base64url') },
    ];
    const assertion = await signed(page, client.base, { ...request, allowCredentials });
    expect((await client.post('/passkeys/confirm', { assertion })).status).toBe(403);
    expect((await client.post('/passkeys/confirm', { assertion })).status).toBe(409);
    expect(await keyCount()).toBe(1);

    await page.route('**/passkeys/add', async (route) => {
      await first.send('addCredential', { credential: credentials[0] });
      await Promise.all([second.present(false), first.present(true)]);
      await route.continue();
    });
    // Each change reloads the page, and Chromium can hang if it is closed meanwhile.
    for (const button of ['Add a passkey', 'Remove Passkey']) {
      await Promise.all([page.waitForEvent('load'), press(page, button)]);
      await page.unrouteAll();
    }
    expect(await audit({ outcome: 'removed' })).toHaveLength(1);
    expect(await audit({ outcome: 'enrolled' })).toHaveLength(2);
    expect(await keyCount()).toBe(1);
  });
});
