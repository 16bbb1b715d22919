import { Agent, run, RunState, setTracingDisabled, tool } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { describeTools, guardTools, questionFor } from '@securetoolkit/openai-agents';
import { z } from 'zod';

setTracingDisabled(true);

export function agentFor({ tools, guard, session }, steps) {
  const model = new ScriptedModel([
    ...steps.map((calls) =>
      calls.map(({ id, name, args, namespace }) => functionCall(name, args, { callId: id, namespace })),
    ),
    [assistantMessage('Done.')],
  ]);
  return new Agent({ name: 'Bank', model, tools: guard ? guardTools(tools, { guard, session }) : tools });
}

async function request(host, agent, input, signal) {
  const result = await run(agent, input, { signal });
  const questions = {};
  for (const item of result.interruptions)
    questions[item.rawItem.callId] = host.guard && (await questionFor(item, host))?.text;
  const results = result.history.filter(({ type }) => type === 'function_call_result');
  return {
    offered: agent.model.firstCall?.request.tools.map(({ name }) => name),
    questions,
    told: Object.fromEntries(results.map(({ callId, output }) => [callId, JSON.stringify(output)])),
    async resume(host, answers, { change, steps = [], always } = {}) {
      // A client that holds the state can put another call in it, as the SDK would have written that call.
      const [paused] = result.interruptions;
      const own = result.state.toJSON();
      const sent = change ? JSON.parse(await pausedState({ ...change, id: paused.rawItem.callId })) : own;
      return resumed(host, JSON.stringify({ ...sent, context: own.context }), answers, steps, always);
    },
  };
}

async function resumed(host, text, answers, steps, always) {
  const agent = agentFor(host, steps);
  const state = await RunState.fromString(agent, text);
  for (const item of state.getInterruptions()) {
    if (answers[item.rawItem.callId]) state.approve(item, { alwaysApprove: always });
    else if (answers[item.rawItem.callId] === false) state.reject(item, { alwaysReject: always });
  }
  return request(host, agent, state);
}

async function pausedState(call) {
  const lookalike = tool({
    name: call.name,
    description: '',
    parameters: z.object({}),
    needsApproval: true,
    execute() {},
  });
  return (await run(agentFor({ tools: [lookalike] }, [[call]]), 'Go on.')).state.toString();
}

export const openaiAgents = {
  describe: describeTools,
  tools: (specifications) =>
    specifications.map(({ name, schema, execute, asks, transforms }) =>
      tool({
        name,
        description: name,
        // The SDK takes a transform of zod 4 only as a Standard Schema.
        parameters: transforms && schema._zod ? { '~standard': schema['~standard'] } : schema,
        needsApproval: asks && (async (_context, args) => asks(args)),
        execute: (args, _context, details) => execute(args, details.signal),
      }),
    ),
  start: (host, steps, signal) => request(host, agentFor(host, steps), 'Go on.', signal),
  forge: async (host, call) => resumed(host, await pausedState(call), { [call.id]: true }, []),
};
