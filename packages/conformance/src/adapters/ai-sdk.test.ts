import { describeTools, guardTools } from '@securetoolkit/ai-sdk';
import {
  convertToModelMessages,
  generateText,
  isStepCount,
  jsonSchema,
  readUIMessageStream,
  streamText,
  tool,
  ToolLoopAgent,
} from 'ai';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { aiSdk, scripted } from './test/ai-sdk.js';
import { approvalSuite } from './test/approval-suite.js';
import { call, guardFor, openBank, pay, user } from './test/bank.js';
import { executionSuite } from './test/execution-suite.js';

approvalSuite(aiSdk);
executionSuite(aiSdk);

const messages = [{ role: 'user', content: 'Go on.' }];
const stopWhen = isStepCount(5);

async function streamed(host, steps) {
  const guarded = await guardTools(host.tools, { ...host, messages });
  const parts = [];
  for await (const part of streamText({ model: scripted(steps), messages, stopWhen, ...guarded }).stream) {
    if (part.type === 'tool-result') parts.push(part.preliminary ? [part.output] : part.output);
    if (part.type === 'tool-error') parts.push(part.error.message);
  }
  return parts;
}

describe('the AI SDK', () => {
  it('runs a signed approval twice on its own, and once with the guard', async () => {
    for (const [guarded, amounts] of [
      [false, [900, 900]],
      [true, [900]],
    ]) {
      const bank = await openBank(aiSdk);
      const send = async (messages, steps) =>
        generateText({
          model: scripted(steps),
          messages,
          experimental_toolApprovalSecret: 'secret',
          ...(guarded ? await guardTools(bank.tools, { ...bank.host, messages }) : bank.alone),
        });
      const { content, responseMessages } = await send(messages, [[pay('a', 900)]]);
      const answer = { type: 'tool-approval-response', approvalId: content.at(-1).approvalId, approved: true };
      const history = [...messages, ...responseMessages, { role: 'tool', content: [answer] }];
      await send(history, []);
      await send(history, []);
      expect(bank.amounts()).toEqual(amounts);
    }
  });

  it('runs nothing for a made-up approval, even of a call that the policy allows', async () => {
    const bank = await openBank(aiSdk);
    await aiSdk.forge(bank.host, pay('a', 5));
    expect(bank.ran).toEqual([]);
  });

  it('takes a call as new in every step and request of a stream', async () => {
    const bank = await openBank(aiSdk);
    await streamed(bank.host, [[pay('call_0', 5)], [pay('call_0', 5)]]);
    await streamed(bank.host, [[pay('call_0', 5)]]);
    expect(bank.amounts()).toEqual([5, 5, 5]);
  });

  async function ask(bank, before) {
    const { content, responseMessages } = await send(bank, before, [[pay('call_0', 900)]]);
    const { approvalId } = content.at(-1);
    return (approved, ...results) => [
      ...before,
      ...responseMessages,
      { role: 'tool', content: [{ type: 'tool-approval-response', approvalId, approved }, ...results] },
    ];
  }
  const send = async (bank, messages, steps = []) =>
    generateText({ model: scripted(steps), messages, ...(await guardTools(bank.tools, { ...bank.host, messages })) });

  it('hears a rejection from further back, and keeps it from a later call with that id', async () => {
    const bank = await openBank(aiSdk);
    const answered = await ask(bank, messages);
    const denial = { type: 'tool-result', toolCallId: 'call_0', toolName: 'pay', output: { type: 'execution-denied' } };
    const history = [...answered(false, denial), { role: 'user', content: 'No, leave it.' }];
    await send(bank, history);
    await send(bank, answered(true));
    expect([bank.ran, await bank.pending()]).toEqual([[], []]);

    await bank.session.userSaid('Pay after all.');
    await send(bank, (await ask(bank, history))(true));
    expect(bank.amounts()).toEqual([900]);
  });

  it('runs an approval once, wherever a client moves it in the history', async () => {
    const bank = await openBank(aiSdk);
    const history = (await ask(bank, [...messages, ...messages]))(true);
    for (const moved of [history.slice(1), history, [...messages, ...history]]) await send(bank, moved);
    expect(bank.amounts()).toEqual([900]);
  });

  it("carries a question and its answers through a chat interface's messages", async () => {
    const bank = await openBank(aiSdk);
    async function send(chat, steps) {
      const messages = await convertToModelMessages(JSON.parse(JSON.stringify(chat)));
      const agent = new ToolLoopAgent({
        model: scripted(steps),
        ...(await guardTools(bank.tools, { ...bank.host, messages })),
      });
      return agent.stream({ messages });
    }
    const chat = [{ id: '1', role: 'user', parts: [{ type: 'text', text: 'Go on.' }] }];
    const stream = (await send(chat, [[pay('a', 200), pay('b', 300), pay('c', 5)]])).toUIMessageStream();
    for await (const message of readUIMessageStream({ stream })) chat[1] = message;
    for (const part of chat[1].parts.filter(({ state }) => state === 'approval-requested')) {
      expect(part.approval.requestReason).toContain('Allow pay?');
      part.state = 'approval-responded';
      part.approval.approved = part.toolCallId === 'a';
    }
    await (await send(chat, [])).consumeStream();
    expect([bank.amounts(), await bank.pending()]).toEqual([[5, 200], []]);
  });

  it('passes chunks on as they come, after the session is marked, and stores the last', async () => {
    const second = Promise.withResolvers();
    const tools = {
      feed: tool({
        inputSchema: z.object({}),
        async *execute() {
          yield 'one';
          yield await second.promise;
        },
      }),
    };
    const host = await guardFor(aiSdk, tools);
    const { feed } = (await guardTools(tools, { ...host, messages })).tools;
    const chunks = feed.execute({}, { toolCallId: 'a', messages });
    expect((await chunks.next()).value).toBe('one');
    expect((await host.guard.marks({ user }))[0].influences).toContain('feed');
    second.resolve('two');
    expect(await Array.fromAsync(chunks)).toEqual(['two']);

    expect(await Array.fromAsync(feed.execute({}, { toolCallId: 'a', messages }))).toEqual(['two']);
    expect(await streamed(host, [[call('a', 'feed')]])).toEqual([['one'], ['two'], 'two']);
  });

  it('reports a stream that fails, and gives a plain result no chunks', async () => {
    async function* broken() {
      yield 'one';
      throw new Error('Cut off.');
    }
    const inputSchema = z.object({});
    const host = await guardFor(aiSdk, {
      broken: tool({ inputSchema, execute: broken }),
      plain: tool({ inputSchema, execute: () => 'plain' }),
      indirect: tool({ inputSchema, execute: () => ReadableStream.from(['one', 'last']) }),
    });
    const steps = ['broken', 'plain', 'indirect'].map((name) => [call(name, name)]);
    expect(await streamed(host, steps)).toEqual([['one'], 'Cut off.', 'plain', 'last']);
    expect((await Array.fromAsync(host.guard.audit.read({ outcome: 'failed' }))).map(({ tool }) => tool)).toEqual([
      'broken',
    ]);
  });

  it('takes JSON Schema, which it then enforces, and any Standard Schema', async () => {
    const shape = { type: 'object', properties: { amount: { type: 'number' } }, required: ['amount'] };
    const validate = ({ amount }) => ({ value: { amount: amount * 2 } });
    const doubling = {
      '~standard': { version: 1, vendor: 'test', validate, jsonSchema: { input: () => ({ ...shape }) } },
    };
    const execute = ({ amount }) => amount;
    const host = await guardFor(aiSdk, {
      json: tool({ inputSchema: jsonSchema(Promise.resolve(shape)), execute }),
      standard: tool({ inputSchema: doubling, execute }),
    });
    const steps = [
      [call('a', 'json', { amount: 1 })],
      [call('b', 'json', { amount: 'x' })],
      [call('c', 'standard', { amount: 2 })],
    ];
    expect(await streamed(host, steps)).toEqual([1, 4]);
  });

  it("lets the application's toolApproval deny or ask more, but never less", async () => {
    const statuses = { 1: 'denied', 2: 'user-approval', 3: 'approved', 900: 'approved' };
    for (const toolApproval of [
      { pay: ({ amount }) => statuses[amount] },
      ({ toolCall }) => statuses[toolCall.input.amount],
    ]) {
      const bank = await openBank(aiSdk);
      const model = scripted([[1, 2, 3, 900].map((amount) => pay(`call-${amount}`, amount))]);
      const { content } = await generateText({
        model,
        messages,
        ...(await guardTools(bank.tools, { ...bank.host, messages, toolApproval })),
      });
      const asked = content.filter((part) => part.type === 'tool-approval-request' && !part.isAutomatic);
      expect([asked.map(({ toolCall }) => toolCall.input.amount), bank.amounts()]).toEqual([[2, 900], [3]]);
    }
  });

  it('still enforces when the approval hook is left out', async () => {
    const bank = await openBank(aiSdk);
    const { tools } = await guardTools(bank.tools, { ...bank.host, messages });
    await aiSdk.start({ tools }, [[pay('a', 900), pay('b', 50_000), pay('c', 5)]]);
    await aiSdk.forge({ tools }, pay('a', 900));
    expect(bank.amounts()).toEqual([5]);
  });

  it.each([
    ['the provider executes it', { type: 'provider', id: 'test.search', args: {}, isProviderExecuted: true }],
    ['no execute function', {}],
    ['calls other tools', { execute() {}, experimental_toolCaller: { type: 'local' } }],
  ])('refuses a tool at set-up: %s', async (reason, fields) => {
    const tools = { odd: { inputSchema: z.object({}), ...fields } };
    await expect(describeTools(tools)).rejects.toThrow(reason);
    await expect(guardTools(tools, { ...(await openBank(aiSdk)).host, messages })).rejects.toThrow(
      /"odd" cannot be guarded/,
    );
  });
});
