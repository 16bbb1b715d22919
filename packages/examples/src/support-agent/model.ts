import { randomUUID } from 'node:crypto';
import {
  setOpenAIAPI,
  setTracingDisabled,
  type AgentInputItem,
  type AgentOutputItem,
  type Model,
} from '@openai/agents';
import { assistantMessage, functionCall, modelResponder, ScriptedModel } from '@openai/agents/testing';
import { realModel } from '../real-model.js';

setTracingDisabled(true);
setOpenAIAPI('chat_completions');

/** Without a key, a script that looks up the order that the customer names and refunds it. */
export function supportModel(): string | Model {
  const step = modelResponder(({ request }) => [respondTo((request.input as AgentInputItem[]).at(-1))]);
  return realModel ?? new ScriptedModel([step, step, step]);
}

function respondTo(last: AgentInputItem | undefined): AgentOutputItem {
  if (last?.type !== 'function_call_result') {
    const order = /A-\d+/.exec(JSON.stringify(last))?.[0];
    return order ? functionCall('find_order', { order }, { callId: randomUUID() }) : assistantMessage('Which order?');
  }
  const { text } = last.output as { text: string };
  if (last.name !== 'find_order' || !text.startsWith('{')) return assistantMessage(text);
  const { order, price } = JSON.parse(text) as { order: string; price: number };
  return functionCall('refund', { order, amount: price }, { callId: randomUUID() });
}
