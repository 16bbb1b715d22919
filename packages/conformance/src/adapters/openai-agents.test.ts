import { once } from 'node:events';
import { Agent, run, shellTool, tool, toolNamespace, webSearchTool } from '@openai/agents';
import { describeTools, guardTools } from '@securetoolkit/openai-agents';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { approvalSuite } from './test/approval-suite.js';
import { call, guardFor, openBank, pay } from './test/bank.js';
import { executionSuite } from './test/execution-suite.js';
import { agentFor, openaiAgents } from './test/openai-agents.js';

approvalSuite(openaiAgents);
executionSuite(openaiAgents);

const { start, forge } = openaiAgents;
const define = (options) =>
  tool({ name: 'echo', description: 'Echoes', parameters: z.object({}), execute: () => 'ran', ...options });

describe('the OpenAI Agents SDK', () => {
  it('asks one question, though its hook runs again on each resume', async () => {
    const bank = await openBank(openaiAgents);
    const paused = await start(bank.host, [[pay('a', 900)]]);
    const still = await (await paused.resume(bank.host, {})).resume(bank.host, {});
    expect(still.questions).toEqual(paused.questions);
    await still.resume(bank.host, { a: true });
    expect((await bank.audit()).map(({ outcome }) => outcome)).toEqual([
      'pending',
      'approved',
      'confirmed',
      'executed',
    ]);
  });

  it('runs nothing for a made-up approval, even of a call that the policy allows', async () => {
    const bank = await openBank(openaiAgents);
    await forge(bank.host, pay('a', 5));
    expect(bank.ran).toEqual([]);
  });

  it('takes "always approve" for the open question only', async () => {
    const bank = await openBank(openaiAgents);
    const paused = await start(bank.host, [[pay('a', 200)]]);
    const later = { always: true, steps: [[pay('b', 900)]] };
    const next = await paused.resume(bank.host, { a: true }, later);
    const still = await next.resume(bank.host, {});
    expect([still.questions, bank.amounts()]).toEqual([{ b: expect.stringContaining('900') }, [200]]);
    const last = await still.resume(bank.host, { b: true }, { steps: [[pay('d', 800)]] });
    await last.resume(bank.host, { d: false });
    expect([bank.amounts(), await bank.pending()]).toEqual([[200, 900], []]);
  });

  it('pauses again after "always approve" in one process, for a tool in a namespace too', async () => {
    const tools = toolNamespace({ name: 'bank', description: 'Bank', tools: [define({})] });
    const host = await guardFor(openaiAgents, tools, [{ id: 'ask', confirm: 'bank.echo' }]);
    const agent = agentFor(
      host,
      [...'ab'].map((id) => [{ ...call(id, 'echo'), namespace: 'bank' }]),
    );
    const { state, interruptions } = await run(agent, 'Go on.');
    state.approve(interruptions[0], { alwaysApprove: true });
    expect((await run(agent, state)).interruptions).toMatchObject([{ rawItem: { callId: 'b' } }]);
  });

  it('lets "always approve" lift the own setting of a tool, but only after a real pause', async () => {
    const tip = (id, amount) => call(id, 'tip', { amount });
    const bank = await openBank(openaiAgents, {
      tools: { tip: { schema: z.object({ amount: z.number() }), asks: () => true } },
    });
    const madeUp = await start({ tools: bank.tools }, [[tip('a', 900)]]);
    const refused = await madeUp.resume(bank.host, { a: true }, { always: true, steps: [[tip('b', 800)]] });
    expect([refused.told.a, Object.keys(refused.questions)]).toEqual([expect.stringContaining('never asked'), ['b']]);

    const paused = await start(bank.host, [[tip('a', 1)]]);
    await paused.resume(bank.host, { a: true }, { always: true, steps: [[tip('b', 2)]] });
    expect(bank.amounts()).toEqual([1, 2]);
  });

  it('closes the open questions on "always reject"', async () => {
    const bank = await openBank(openaiAgents);
    const paused = await start(bank.host, [[pay('a', 200), pay('b', 300)]]);
    await paused.resume(bank.host, { a: false }, { always: true });
    expect([bank.ran, await bank.pending()]).toEqual([[], []]);
  });

  it('resumes a streamed run in the same process', async () => {
    const bank = await openBank(openaiAgents);
    const agent = agentFor(bank.host, [[pay('a', 200), pay('b', 300)]]);
    const paused = await run(agent, 'Go on.', { stream: true });
    await paused.completed;
    paused.state.approve(paused.interruptions[0]);
    paused.state.reject(paused.interruptions[1]);
    await (
      await run(agent, paused.state, { stream: true })
    ).completed;
    expect([bank.amounts(), await bank.pending()]).toEqual([[200], []]);
  });

  it('pauses by itself on arguments that are not JSON, and then runs nothing', async () => {
    const bank = await openBank(openaiAgents);
    const paused = await start(bank.host, [[call('a', 'pay', '{"amount": ')]]);
    expect(paused.questions).toStrictEqual({ a: undefined });
    expect((await paused.resume(bank.host, { a: true })).told.a).toContain('valid JSON');
    expect(bank.ran).toEqual([]);
  });

  it('takes JSON Schema, and enforces one that is not strict', async () => {
    const parameters = {
      type: 'object',
      properties: { amount: { type: 'number' } },
      required: ['amount'],
      additionalProperties: false,
    };
    const host = await guardFor(openaiAgents, [
      define({ parameters, strict: false }),
      define({ name: 'strict', parameters }),
    ]);
    const { told } = await start(host, [
      [call('a', 'echo', { amount: 1 }), call('b', 'echo', { amount: 'x' }), call('c', 'strict', { amount: 1 })],
    ]);
    expect(Object.keys(told).filter((id) => told[id].includes('"ran"'))).toEqual(['a', 'c']);
  });

  it('knows a tool in a namespace by its full name', async () => {
    const tools = ['crm', 'bank'].flatMap((name) => toolNamespace({ name, description: name, tools: [define({})] }));
    const host = await guardFor(openaiAgents, tools, [{ id: 'ask', confirm: 'bank.echo' }]);
    const paused = await start(host, [['crm', 'bank'].map((namespace) => ({ ...call(namespace, 'echo'), namespace }))]);
    expect([Object.keys(paused.told), Object.keys(paused.questions)]).toEqual([['crm'], ['bank']]);
    expect((await paused.resume(host, { bank: true })).told.bank).toContain('"ran"');
  });

  it("keeps a tool's timeout, and puts a refusal in the shape of its output schema", async () => {
    const tools = [
      define({ name: 'slow', timeoutMs: 500, execute: (_args, _context, { signal }) => once(signal, 'abort') }),
      define({
        outputSchema: z.object({ problem: z.string() }),
        errorFunction: (_context, { message }) => ({ problem: message }),
      }),
    ];
    const host = await guardFor(openaiAgents, tools, [{ id: 'no', deny: 'echo' }]);
    const { told } = await start(host, [[call('a', 'slow'), call('b', 'echo')]]);
    expect(told).toEqual({ a: expect.stringContaining('timed out'), b: expect.stringContaining('problem') });
  });

  it.each([
    ['the provider executes it', webSearchTool()],
    ['only function tools', shellTool({ shell: { run() {} } })],
    ['it is an agent', new Agent({ name: 'Inner' }).asTool({ toolName: 'inner', toolDescription: 'Inner' })],
    ['did not make it', { ...define({}), invoke: async () => 'ran' }],
  ])('refuses a tool at set-up: %s', async (reason, odd) => {
    const { host } = await openBank(openaiAgents);
    expect(() => describeTools([odd])).toThrow(reason);
    expect(() => guardTools([odd], host)).toThrow(reason);
  });
});
