import assert from 'node:assert/strict';
import { tool as langchainTool } from '@langchain/core/tools';
import { RunContext, tool as agentsTool } from '@openai/agents';
import * as aiSdk from '@securetoolkit/ai-sdk';
import { createGuard, memoryStore, type Binding } from '@securetoolkit/guard';
import * as langchain from '@securetoolkit/langchain';
import * as agents from '@securetoolkit/openai-agents';
import { jsonSchema, tool as aiTool } from 'ai';
import { allowedCalls } from '../guarded.js';
import type { Result } from '../result.js';
import { pick, seriesOf, type Operation } from '../rounds.js';
import { policyOf, toolsOf, type PlainCall, type PlainTool } from '../workload.js';

/** Guards a framework's tools for one request, then makes one call through the hooks that the framework would use. */
type Request = (binding: Binding, call: PlainCall, id: string) => Promise<unknown>;
type Hook = (...args: unknown[]) => Promise<unknown>;

const sent = (): string => 'sent';

const adapters: Record<string, (tools: readonly PlainTool[]) => Request> = {
  'AI SDK'(plain) {
    const tools = Object.fromEntries(
      plain.map(({ name, inputSchema }) => [name, aiTool({ inputSchema: jsonSchema(inputSchema), execute: sent })]),
    );
    return async (binding, { tool: toolName, args }, toolCallId) => {
      const guarded = await aiSdk.guardTools(tools, { ...binding, messages: [] });
      const input: unknown = JSON.parse(args);
      await (guarded.toolApproval as Hook)({
        toolCall: { toolName, toolCallId, input },
        tools: guarded.tools,
        messages: [],
      });
      return (guarded.tools[toolName]?.execute as Hook)(input, { toolCallId, messages: [] });
    };
  },
  'OpenAI Agents'(plain) {
    const tools = plain.map(({ name, description = '', inputSchema }) =>
      agentsTool({ name, description, parameters: inputSchema as never, strict: false, execute: sent }),
    );
    return async (binding, { tool: name, args }, callId) => {
      const tool = agents.guardTools(tools, binding).find((guarded) => guarded.name === name);
      const context = new RunContext();
      await (tool?.needsApproval as Hook)(context, JSON.parse(args), callId);
      return (tool?.invoke as Hook)(context, args, {
        toolCall: { type: 'function_call', callId, name, arguments: args },
      });
    };
  },
  LangChain(plain) {
    const tools = plain.map(({ name, inputSchema }) => langchainTool(sent, { name, schema: inputSchema as never }));
    return async (binding, { tool: name, args }, id) => {
      const tool = langchain.guardTools(tools, binding).find((guarded) => guarded.name === name);
      const message = await (tool as unknown as { invoke: Hook }).invoke({
        type: 'tool_call',
        id,
        name,
        args: JSON.parse(args) as unknown,
      });
      return (message as { content: unknown }).content;
    };
  },
};

export async function* measure(): AsyncGenerator<Result> {
  for (const [name, adapt] of Object.entries(adapters)) {
    const sizes = { '20': await requesting(adapt, 20), '200': await requesting(adapt, 200) };
    yield await seriesOf(`${name}: guard this many tools, then make one call`, sizes, { rounds: 7, warmUp: 1000 });
  }
}

async function requesting(adapt: (tools: readonly PlainTool[]) => Request, toolCount: number): Promise<Operation> {
  const tools = toolsOf(toolCount);
  const guard = await createGuard({ policy: policyOf(tools), tools, store: memoryStore(), eager: true });
  const session = await guard.session({ id: 'chat', user: 'ada' });
  const [request, calls] = [adapt(tools), allowedCalls(tools, 1024)];
  return async (index) => assert.equal(await request({ guard, session }, pick(calls, index), `call_${index}`), 'sent');
}
