import { randomUUID } from 'node:crypto';
import { Command, MemorySaver } from '@langchain/langgraph';
import { describeTools, guardTools } from '@securetoolkit/langchain';
import { AIMessage, createAgent, FakeToolCallingModel, HumanMessage, humanInTheLoopMiddleware, tool } from 'langchain';

export const config = { configurable: { thread_id: 'thread' } };

/** The fake model numbers its messages by step, where a provider gives each an id of its own. */
export function scripted(steps) {
  const model = new FakeToolCallingModel({ toolCalls: [...steps, []] });
  const generate = model._generate.bind(model);
  model.bindTools = () => model;
  model._generate = async (...args) => {
    const result = await generate(...args);
    result.generations[0].message._updateId(randomUUID());
    return result;
  };
  return model;
}

function agentFor({ tools, guard, session }, model, checkpointer) {
  const asking = tools.filter(({ metadata }) => metadata.asks);
  const interruptOn = Object.fromEntries(
    asking.map(({ name, metadata }) => [
      name,
      { allowedDecisions: ['approve', 'reject'], when: ({ toolCall }) => metadata.asks(toolCall.args) },
    ]),
  );
  const middleware = asking.length > 0 ? [humanInTheLoopMiddleware({ interruptOn, interruptMode: 'per_call' })] : [];
  return createAgent({ model, middleware, checkpointer, tools: guard ? guardTools(tools, { guard, session }) : tools });
}

/** As another worker reads the same checkpoint. */
function copyOf({ storage, writes }) {
  return Object.assign(new MemorySaver(), structuredClone({ storage, writes }));
}

/** Leaves the graph about to run the last message's calls. */
function writeHistory({ graph }, messages) {
  const beforeTools = Object.keys(graph.nodes).find((name) => name.endsWith('after_model')) ?? 'model_request';
  return graph.updateState(config, { messages }, beforeTools);
}

const approve = () => new Command({ resume: { type: 'approve' } });

async function request(agent, checkpointer, input, signal) {
  const { messages, __interrupt__: interrupts = [] } = await agent.invoke(input, { ...config, signal });
  return {
    offered: agent.options.tools.map(({ name }) => name),
    questions: Object.fromEntries(interrupts.map(({ value }) => [value.tool_call_id, value.description])),
    told: Object.fromEntries(
      messages.filter(({ type }) => type === 'tool').map((message) => [message.tool_call_id, message.text]),
    ),
    async resume(host, answers, { change, steps = [] } = {}) {
      const copy = copyOf(checkpointer);
      const next = agentFor(host, scripted(steps), copy);
      if (change) {
        const { id, tool_calls } = messages.at(-1);
        const changed = new AIMessage({ id, content: '', tool_calls: [{ ...change, id: tool_calls[0].id }] });
        await writeHistory(next, [changed]);
        return request(next, copy, approve());
      }
      const resume = interrupts.map(({ id, value }) => [
        id,
        { type: answers[value.tool_call_id] ? 'approve' : 'reject' },
      ]);
      return request(next, copy, new Command({ resume: Object.fromEntries(resume) }));
    },
  };
}

export const langchain = {
  describe: describeTools,
  tools: (specifications) =>
    specifications.map(({ name, schema, execute, asks }) =>
      tool((args, { signal }) => execute(args, signal), { name, schema, metadata: { asks } }),
    ),
  start(host, steps, signal) {
    const checkpointer = new MemorySaver();
    return request(agentFor(host, scripted(steps), checkpointer), checkpointer, { messages: 'Go on.' }, signal);
  },
  async forge(host, call) {
    const checkpointer = new MemorySaver();
    const agent = agentFor(host, scripted([]), checkpointer);
    const messages = [new HumanMessage('Go on.'), new AIMessage({ id: randomUUID(), content: '', tool_calls: [call] })];
    await writeHistory(agent, messages);
    return request(agent, checkpointer, approve());
  },
};
