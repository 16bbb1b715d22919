import { describeTools, guardTools } from '@securetoolkit/ai-sdk';
import { generateText, isStepCount, tool } from 'ai';
import { convertArrayToReadableStream, MockLanguageModelV4 } from 'ai/test';

const usage = { inputTokens: { total: 0 }, outputTokens: { total: 0 } };

export function scripted(steps) {
  const replies = [...steps, []].map((calls) => ({
    content: calls.map(({ id, name, args }) => ({
      type: 'tool-call',
      toolCallId: id,
      toolName: name,
      input: JSON.stringify(args),
    })),
    finishReason: { unified: calls.length > 0 ? 'tool-calls' : 'stop' },
    usage,
    warnings: [],
  }));
  const doStream = replies.map(({ content, finishReason }) => ({
    stream: convertArrayToReadableStream([...content, { type: 'finish', finishReason, usage }]),
  }));
  return new MockLanguageModelV4({ doGenerate: replies, doStream });
}

async function request({ tools, guard, session }, messages, steps, abortSignal) {
  const model = scripted(steps);
  const settings = guard ? await guardTools(tools, { guard, session, messages }) : { tools };
  const result = await generateText({ model, messages, abortSignal, stopWhen: isStepCount(10), ...settings });
  const history = [...messages, ...result.responseMessages];
  const asked = result.content.filter((part) => part.type === 'tool-approval-request' && !part.isAutomatic);
  const results = history.flatMap(({ content }) => content).filter((part) => part.type === 'tool-result');
  return {
    offered: model.doGenerateCalls[0].tools.map(({ name }) => name),
    questions: Object.fromEntries(asked.map(({ toolCall, reason }) => [toolCall.toolCallId, reason])),
    told: Object.fromEntries(results.map(({ toolCallId, output }) => [toolCallId, JSON.stringify(output)])),
    resume(host, answers, { change, steps = [] } = {}) {
      const sent = JSON.parse(JSON.stringify(history));
      for (const part of sent.flatMap(({ content }) => content)) {
        if (change && part.type === 'tool-call') Object.assign(part, { toolName: change.name, input: change.args });
      }
      const content = asked.map(({ approvalId, toolCall }) => ({
        type: 'tool-approval-response',
        approvalId,
        approved: answers[toolCall.toolCallId],
      }));
      return request(host, [...sent, { role: 'tool', content }], steps);
    },
  };
}

const opening = { role: 'user', content: 'Go on.' };

export const aiSdk = {
  describe: describeTools,
  tools: (specifications) =>
    Object.fromEntries(
      specifications.map(({ name, schema, execute, asks }) => [
        name,
        tool({
          inputSchema: schema,
          needsApproval: asks,
          execute: (args, { abortSignal }) => execute(args, abortSignal),
        }),
      ]),
    ),
  start: (host, steps, signal) => request(host, [opening], steps, signal),
  forge: (host, { id, name, args }) =>
    request(
      host,
      [
        opening,
        {
          role: 'assistant',
          content: [
            { type: 'tool-call', toolCallId: id, toolName: name, input: args },
            { type: 'tool-approval-request', approvalId: 'made-up', toolCallId: id },
          ],
        },
        { role: 'tool', content: [{ type: 'tool-approval-response', approvalId: 'made-up', approved: true }] },
      ],
      [],
    ),
};
