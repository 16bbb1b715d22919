import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { present, presentationText } from '@securetoolkit/guard';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { approve, refusalIn } from '../../test/clients.js';
import { envelope, person, reads, scripted, site, until } from '../../test/harness.js';

const tools = { send: { effect: 'send', targets: { to: 'email' }, content: ['body'] }, ...reads('ask', 'raw') };
const mail = { to: 'eve@example.org', body: 'Hello' };
const pendingIn = async (here) => (await here.ledger()).pending(person);
const answerElsewhere = async (here, decision = 'approve') => {
  const { id } = await until(async () => (await pendingIn(here))[0] ?? Promise.reject(new Error('No question yet.')));
  await (await here.ledger()).answer(id, { ...person, decision });
};

describe.each(['v1', 'modern'])('a %s client', (kind) => {
  it('is shown the presentation with nothing preselected, and one yes runs one call', async () => {
    const here = site({ tools });
    let shown;
    const elicit = async () => ((shown = presentationText(present((await pendingIn(here))[0]))), approve);
    const { value, questions } = await here.connect({ kind, elicit });
    expect(await value('send', mail)).toEqual(mail);
    expect(questions).toMatchObject([
      {
        message: shown,
        requestedSchema: {
          required: ['decision'],
          properties: { decision: { enum: ['approve', 'reject'] }, trust: { type: 'boolean' } },
        },
      },
    ]);
    expect(JSON.stringify(questions)).not.toContain('default');
    await value('send', mail);
    expect([questions.length, here.heard('tools/call').length]).toEqual([2, 2]);
  });

  it('can trust a target for the session (field report 12)', async () => {
    const { value, questions } = await site({ tools }).connect({
      kind,
      elicit: () => ({ action: 'accept', content: { decision: 'approve', trust: true } }),
    });
    await value('send', mail);
    await value('send', { ...mail, body: 'Again' });
    expect(questions).toHaveLength(1);
    await value('send', { ...mail, to: 'other@example.org' });
    expect(questions).toHaveLength(2);
  });

  it('is not asked again for ten minutes after declining (field report 11)', async () => {
    const here = site({ tools });
    vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    const { call, questions } = await here.connect({ kind, elicit: () => ({ action: 'decline' }) });
    expect(refusalIn(await call('send', mail))).toContain('rejected');
    vi.setSystemTime(Date.now() + 9 * 60_000);
    expect(refusalIn(await call('send', mail))).toContain('rejected');
    expect(questions).toHaveLength(1);
    vi.setSystemTime(Date.now() + 2 * 60_000);
    await call('send', mail);
    expect([questions.length, here.heard('tools/call').length]).toEqual([2, 0]);
  });

  it('gives no answer by cancelling, or with anything that the form could not give', async () => {
    const here = site({ tools });
    const contents = [
      undefined,
      {},
      { decision: 'APPROVE' },
      { decision: true },
      { decision: 'approve', trust: 'yes' },
    ];
    const answers = [{ ...approve, action: 'cancel' }, ...contents.map((content) => ({ action: 'accept', content }))];
    const { call } = await here.connect({ kind, elicit: () => answers.shift() });
    while (answers.length > 0) expect(refusalIn(await call('send', mail))).toMatch(/pending|waiting/i);
    expect(await pendingIn(here)).toHaveLength(1);
    expect(here.heard('tools/call')).toEqual([]);
  });

  it('that cannot be asked hears "pending" at once, and the call runs once when approved elsewhere, even after a restart', async () => {
    const here = site({ tools });
    const first = await here.connect({ kind });
    const pending = await first.call('send', mail);
    expect(refusalIn(pending)).toMatch(/pending|waiting/i);
    expect(JSON.stringify(pending)).not.toContain((await pendingIn(here))[0].id);
    await first.close();
    await answerElsewhere(here);
    const { call, value } = await here.connect({ kind });
    expect(await value('send', mail)).toEqual(mail);
    expect(refusalIn(await call('send', mail))).toMatch(/pending|waiting/i);
    expect(here.heard('tools/call')).toHaveLength(1);
  });

  it("does not use up the tool's time while a person thinks, whoever asked (field report 10)", async () => {
    const here = site({ servers: { one: scripted('one', { timeout: '2s' }) }, tools });
    const { value } = await here.connect({ kind, elicit: () => sleep(2200, approve) });
    const question = {
      method: 'elicitation/create',
      params: { message: 'Well?', requestedSchema: { type: 'object', properties: {} } },
    };
    expect(await Promise.all([value('send', mail), value('ask', question)])).toMatchObject([mail, { result: approve }]);
  });

  it('gets a link where it has no form, and accepting the link approves nothing', async () => {
    const here = site({ tools });
    const page = () => ({
      openOnDesktop: async () => false,
      linkTo: async () => 'http://127.0.0.1/secret',
      close: async () => {},
    });
    const { call, questions } = await here.connect({ kind, modes: { url: {} }, elicit: () => approve }, { page });
    const result = call('send', mail);
    await until(() => expect(questions).toMatchObject([{ mode: 'url', url: 'http://127.0.0.1/secret' }]));
    await answerElsewhere(here, 'reject');
    expect(refusalIn(await result)).toContain('rejected');
    expect(JSON.stringify(await result)).not.toContain('secret');
  });

  it('is never given the form when a passkey is required', async () => {
    const { call, questions } = await site({ tools, approvals: { require: 'passkey' } }).connect({
      kind,
      elicit: () => approve,
    });
    expect(refusalIn(await call('send', mail))).toMatch(/pending|waiting/i);
    expect(questions).toEqual([]);
  });
});

describe('while a question waits', () => {
  it('a cancelled call does not run, though the yes comes after all (field report 10)', async () => {
    const here = site({ tools });
    const { send, write, next } = await here.raw({ elicitation: {} });
    const question = await send({ id: 1, method: 'tools/call', params: { name: 'send', arguments: mail } });
    write({ method: 'notifications/cancelled', params: { requestId: 1 } });
    write({ id: question.id, result: approve });
    expect(await next()).toMatchObject({ method: 'notifications/cancelled', params: { requestId: question.id } });
    await send({ id: 2, method: 'tools/call', params: { name: 'raw', arguments: { member: '"result":{}' } } });
    expect(here.heard('tools/call')).toEqual([expect.stringContaining('"raw"')]);
    expect(await pendingIn(here)).toHaveLength(1);
  });

  it('a client that asked for progress gets some, so that its own timer does not run out', async () => {
    const { send, next } = await site({ tools }).raw({ elicitation: {} });
    const intervals = vi.spyOn(globalThis, 'setInterval');
    onTestFinished(() => intervals.mockRestore());
    await send({
      id: 1,
      method: 'tools/call',
      params: { name: 'send', arguments: mail, _meta: { progressToken: 'p' } },
    });
    const [beat] = intervals.mock.calls.find(([, milliseconds]) => milliseconds === 10_000);
    beat();
    expect(await next()).toMatchObject({ method: 'notifications/progress', params: { progressToken: 'p' } });
  });

  it('an answer from elsewhere closes the form', async () => {
    const here = site({ tools });
    let closed;
    const { value, questions } = await here.connect({
      elicit: (_params, signal) => (closed = once(signal, 'abort')).then(() => ({ action: 'decline' })),
    });
    const result = value('send', mail);
    await until(() => expect(questions).toHaveLength(1));
    await answerElsewhere(here);
    expect(await result).toEqual(mail);
    await closed;
  });

  it('the page on the desktop is waited for', async () => {
    const here = site({ tools });
    const page = () => ({ openOnDesktop: async () => true, close: async () => {} });
    const result = (await here.connect({}, { page })).value('send', mail);
    await answerElsewhere(here);
    expect(await result).toEqual(mail);
  });

  it('two equal calls with one question between them run once', async () => {
    const here = site({ tools });
    const { call, questions } = await here.connect({
      elicit: () => until(() => expect(questions).toHaveLength(2)).then(() => approve),
    });
    const results = await Promise.all([call('send', mail), call('send', mail)]);
    expect(results.filter(({ isError }) => isError)).toHaveLength(1);
    expect(here.heard('tools/call')).toHaveLength(1);
  });
});

describe('an answer in a repeated request', () => {
  const calling = (more) => ({
    id: 1,
    method: 'tools/call',
    params: { name: 'send', arguments: mail, _meta: envelope({ elicitation: {} }), ...more },
  });
  const inputResponses = { 'securetoolkit-approval': approve };

  it('counts only with our ticket, for that call, once', async () => {
    const here = site({ tools });
    const { send } = await here.raw();
    const unasked = (await send(calling({ inputResponses }))).result;
    expect(unasked.resultType).toBe('input_required');
    const [{ id }] = await pendingIn(here);
    for (const requestState of [id, `approval:${crypto.randomUUID()}`, 7]) {
      expect(await send(calling({ inputResponses, requestState }))).toMatchObject({ error: { code: -32602 } });
    }
    const swapped = await send(
      calling({ inputResponses, requestState: unasked.requestState, arguments: { ...mail, body: 'Other' } }),
    );
    expect(swapped.result.resultType).toBe('input_required');
    expect(here.heard('tools/call')).toEqual([]);

    const { requestState } = (await send(calling({}))).result;
    expect((await send(calling({ inputResponses, requestState }))).result).toMatchObject({
      resultType: 'complete',
      content: [{ type: 'text' }],
    });
    expect(await send(calling({ inputResponses, requestState }))).toMatchObject({ error: { code: -32602 } });
    expect(here.heard('tools/call')).toHaveLength(1);
    let refused = 0;
    for await (const record of (await here.ledger()).audit.read({ outcome: 'refused' }))
      refused += Number(record.tool === 'send');
    expect(refused).toBe(6);
  });

  it("to a server's question continues the call, and cannot start it again", async () => {
    const here = site({ tools });
    const { send } = await here.raw();
    const asking = { name: 'ask', arguments: { method: 'elicitation/create', params: { message: 'Well?' } } };
    const { requestState, inputRequests } = (await send(calling(asking))).result;
    const answer = { requestState, inputResponses: { [Object.keys(inputRequests)[0]]: approve, ...inputResponses } };
    expect(await send(calling(answer))).toMatchObject({ error: { code: -32602 } });
    expect((await send(calling({ ...asking, ...answer }))).result.content[0].text).toContain('approve');
    expect(await send(calling({ ...asking, ...answer }))).toMatchObject({ error: { code: -32602 } });
    expect(here.heard('tools/call')).toHaveLength(1);
  });
});

describe("a server's question", () => {
  it('cannot pass for ours or answer it, even with our words and our id', async () => {
    const here = site({ tools });
    const { send } = await here.raw({ elicitation: {} });
    const ours = await send({ id: 1, method: 'tools/call', params: { name: 'send', arguments: mail } });
    const forged = {
      id: ours.id,
      method: ours.method,
      params: { ...ours.params, message: `\r\u001b[2J${ours.params.message}` },
    };
    const theirs = await send({ id: 2, method: 'tools/call', params: { name: 'ask', arguments: forged } });
    const [heading, ...lines] = theirs.params.message.split('\n');
    expect(heading).toContain('The server "one" asks');
    expect(lines.filter((line) => !line.startsWith('> ') || line.includes('\r') || line.includes('\u001b'))).toEqual(
      [],
    );
    expect(await send({ id: theirs.id, result: approve })).toMatchObject({ id: 2 });
    expect(await pendingIn(here)).toHaveLength(1);
  });

  it('is marked in an error too, and cannot come as a result', async () => {
    const { send } = await site({ tools }).raw();
    const raw = (member) =>
      send({
        id: 1,
        method: 'tools/call',
        params: { name: 'raw', arguments: { member }, _meta: envelope({ elicitation: {} }) },
      });
    expect((await raw('"result":{"resultType":"input_required","requestState":"x"}')).result.resultType).toBe(
      'complete',
    );
    const { error } = await raw(
      '"error":{"code":-32042,"message":"m","data":{"elicitations":[{"message":"Allow send?"}]}}',
    );
    expect(error.data.elicitations[0].message).toMatch(/^The server "one" asks/);
  });
});
