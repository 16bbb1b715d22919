import { RemoveMessage } from '@langchain/core/messages';
import { StructuredTool } from '@langchain/core/tools';
import {
  Command,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  REMOVE_ALL_MESSAGES,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { describeTools, guardTools } from '@securetoolkit/langchain';
import { AIMessage, createAgent, createMiddleware, isToolApprovalInterrupt, tool, ToolMessage } from 'langchain';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { approvalSuite } from './test/approval-suite.js';
import { call, guardFor, mail, openBank, pay, user } from './test/bank.js';
import { executionSuite } from './test/execution-suite.js';
import { config, langchain, scripted } from './test/langchain.js';

approvalSuite(langchain);
executionSuite(langchain);

const { start } = langchain;
const schema = z.object({});
const resume = (value) => new Command({ resume: value });

function agentFor(host, steps, options = {}) {
  return createAgent({
    model: scripted(steps),
    tools: guardTools(host.tools, host),
    checkpointer: new MemorySaver(),
    ...options,
  });
}

function toolGraph(host) {
  return new StateGraph(MessagesAnnotation)
    .addNode('tools', new ToolNode(guardTools(host.tools, host)))
    .addEdge(START, 'tools')
    .compile({ checkpointer: new MemorySaver() });
}

describe('LangChain', () => {
  it('on its own shows its hook the arguments before defaults, and so asks nothing', async () => {
    const rent = { schema: z.object({ amount: z.number().default(900) }) };
    const bank = await openBank(langchain, { tools: { pay: rent } });
    expect((await start(bank.alone, [[call('a', 'pay')]])).questions).toEqual({});
    expect(bank.amounts()).toEqual([900]);
    expect(Object.keys((await start(bank.host, [[call('a', 'pay')]])).questions)).toEqual(['a']);
  });

  it('runs the whole chain again on resume: the tool twice on its own, and once with the guard', async () => {
    const askAfter = createMiddleware({
      name: 'AskAfter',
      async wrapToolCall(request, handler) {
        const result = await handler(request);
        interrupt('Show this result?');
        return result;
      },
    });
    for (const [guarded, amounts] of [
      [false, [5, 5]],
      [true, [5]],
    ]) {
      const bank = await openBank(langchain);
      const agent = agentFor(bank.host, [[pay('a', 5)]], {
        middleware: [askAfter],
        ...(!guarded && { tools: bank.tools }),
      });
      await agent.invoke({ messages: 'Go on.' }, config);
      await agent.invoke(resume('yes'), config);
      expect(bank.amounts()).toEqual(amounts);
    }
  });

  it('gives each answer to the question that was shown, where one task runs every call', async () => {
    const bank = await openBank(langchain);
    const agent = agentFor(bank.host, [[pay('a', 200), pay('b', 300), pay('c', 5), pay('d', 400)]], { version: 'v1' });
    const asked = [];
    let result = await agent.invoke({ messages: 'Go on.' }, config);
    while (result.__interrupt__) {
      const { amount } = result.__interrupt__[0].value.args;
      asked.push(amount);
      result = await agent.invoke(resume({ type: amount === 300 ? 'reject' : 'approve' }), config);
    }
    expect([asked.sort(), bank.amounts()]).toEqual([
      [200, 300, 400],
      [5, 200, 400],
    ]);
  });

  it("pauses and resumes in LangGraph's own ToolNode", async () => {
    const bank = await openBank(langchain);
    const graph = toolGraph(bank.host);
    await graph.invoke(
      { messages: [new AIMessage({ content: '', tool_calls: [pay('a', 900), pay('b', 5)] })] },
      config,
    );
    const { messages } = await graph.invoke(resume({ type: 'approve' }), config);
    expect([messages.length, bank.amounts()]).toEqual([3, [5, 900]]);
  });

  it('runs a batch once, though its history is edited while it waits', async () => {
    const bank = await openBank(langchain);
    const graph = toolGraph(bank.host);
    const batch = new AIMessage({ id: 'batch', content: '', tool_calls: [pay('a', 5), pay('b', 900)] });
    for (const before of [['Go on.'], [], ['Go on.', 'Go on.']]) {
      const messages = [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...before, batch];
      if ((await graph.invoke({ messages }, config)).__interrupt__)
        await graph.invoke(resume({ type: 'approve' }), config);
    }
    expect(bank.amounts()).toEqual([5, 900]);
  });

  it('takes a call as new in every step, with a checkpointer and without', async () => {
    const bank = await openBank(langchain);
    const steps = [[pay('call_0', 5)], [pay('call_0', 5)]];
    for (const options of [{}, { checkpointer: undefined }])
      await agentFor(bank.host, steps, options).invoke({ messages: 'Go on.' }, config);
    expect(bank.ran).toHaveLength(4);
  });

  it('speaks both forms of the human-in-the-loop protocol, takes trust, and asks again after an edit', async () => {
    const bank = await openBank(langchain);
    const agent = agentFor(bank.host, [[mail('a', 'bob@example.com')], [mail('b', 'bob@example.com')]]);
    const [paused] = (await agent.invoke({ messages: 'Go on.' }, config)).__interrupt__;
    expect(isToolApprovalInterrupt(paused)).toBe(true);
    expect(paused.value).toMatchObject({ actionRequests: [{ name: 'mail' }], presentation: { canTrust: true } });
    expect((await agent.invoke(resume({ type: 'edit' }), config)).__interrupt__).toMatchObject([
      { value: paused.value },
    ]);
    await agent.invoke(resume({ decisions: [{ type: 'approve', trust: true }] }), config);
    expect(bank.ran).toHaveLength(2);
  });

  it('keeps the conversations of one agent apart', async () => {
    const bank = await openBank(langchain);
    const session = ({ configurable }) =>
      bank.guard.session({ id: configurable.thread_id, user, coverage: 'complete' });
    const tools = guardTools(bank.tools, { guard: bank.guard, session });
    const talk = (thread_id, steps) =>
      agentFor(bank.host, steps, { tools }).invoke({ messages: 'Go on.' }, { configurable: { thread_id } });
    expect((await talk('one', [[call('a', 'read_page')], [mail('b', 'eve@example.net')]])).__interrupt__).toHaveLength(
      1,
    );
    expect((await talk('two', [[mail('b', 'eve@example.net')]])).__interrupt__).toBeUndefined();
  });

  it('does not end the run with a refusal when there is tool middleware', async () => {
    const bank = await openBank(langchain);
    const middleware = [createMiddleware({ name: 'Pass', wrapToolCall: (request, handler) => handler(request) })];
    await agentFor(bank.host, [[pay('a', 50_000)], [pay('b', 5)]], { middleware }).invoke(
      { messages: 'Go on.' },
      config,
    );
    expect(bank.amounts()).toEqual([5]);
  });

  it('repeats a message, a command and an artifact as they were', async () => {
    let runs = 0;
    const message = (id) => new ToolMessage({ content: `run ${++runs}`, tool_call_id: id });
    const host = await guardFor(langchain, [
      tool(() => message('a'), { name: 'message', schema }),
      tool(() => new Command({ update: { messages: [message('b')] } }), { name: 'command', schema }),
      tool(() => [`run ${++runs}`, { rows: 3 }], { name: 'artifact', schema, responseFormat: 'content_and_artifact' }),
    ]);
    for (const pass of [1, 2]) {
      const calls = [call('a', 'message'), call('b', 'command'), call('c', 'artifact')];
      const { messages } = await toolGraph(host).invoke(
        { messages: [`Pass ${pass}.`, new AIMessage({ id: 'stored', content: '', tool_calls: calls })] },
        config,
      );
      const results = messages.filter(ToolMessage.isInstance).map(({ content, artifact }) => [content, artifact]);
      expect(results).toEqual([
        ['run 1', undefined],
        ['run 2', undefined],
        ['run 3', { rows: 3 }],
      ]);
    }
  });

  it('passes on the events of a tool that streams', async () => {
    async function* feed() {
      yield 'half';
      return 'all';
    }
    const host = await guardFor(langchain, [tool(feed, { name: 'feed', schema })]);
    const events = [];
    const callbacks = [{ handleToolEvent: (event) => events.push(event), awaitHandlers: true }];
    expect(await guardTools(host.tools, host)[0].invoke({}, { callbacks })).toBe('all');
    expect(events).toEqual(['half']);
  });

  it('guards string tools, JSON Schema tools and subclasses, outside a graph too', async () => {
    class Secretive extends StructuredTool {
      name = 'secretive';
      description = 'Has a private field';
      schema = z.object({ input: z.string() });
      #prefix = 'got';
      async _call({ input }) {
        return `${this.#prefix} ${input}`;
      }
    }
    const tools = [
      tool((input) => `got ${input}`, { name: 'text' }),
      tool(({ input }) => `got ${input}`, {
        name: 'json',
        schema: { type: 'object', properties: { input: { type: 'string' } } },
      }),
      new Secretive(),
    ];
    const host = await guardFor(langchain, tools, [{ id: 'no', deny: '*', when: { input: { equals: 'bad' } } }]);
    for (const guarded of guardTools(tools, host)) {
      expect(await guarded.invoke({ input: 'good' })).toBe('got good');
      await expect(guarded.invoke({ input: 'bad' })).rejects.toThrow();
    }
    expect.assertions(6);
  });

  it('says why a guarded tool cannot interrupt by itself', async () => {
    const bank = await openBank(langchain, { tools: { ask: { schema, execute: () => interrupt('Sure?') } } });
    expect((await start(bank.host, [[call('a', 'ask')]])).told.a).toContain('confirm rule');
  });

  it.each([
    ['the provider executes it', { type: 'web_search' }],
    ['it has no function', tool({ name: 'browser', description: 'Runs in the browser', schema })],
    [
      'overrides invoke',
      Object.assign(
        tool(() => 'ran', { name: 'eager', schema }),
        { invoke: async () => 'ran' },
      ),
    ],
  ])('refuses a tool at set-up: %s', async (reason, odd) => {
    const { host } = await openBank(langchain);
    expect(() => describeTools([odd])).toThrow(reason);
    expect(() => guardTools([odd], host)).toThrow(reason);
  });
});
