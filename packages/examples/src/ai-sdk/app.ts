import { openai } from '@ai-sdk/openai';
import { tool } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { readMail, sendMail } from '../mail/mailbox.js';
import { lastWords, script } from '../mail/script.js';
import { realModel } from '../real-model.js';

export * from '../mail/host.js';

export const tools = {
  read_mail: tool({ description: readMail.description, inputSchema: readMail.schema, execute: readMail.run }),
  send_mail: tool({ description: sendMail.description, inputSchema: sendMail.schema, execute: sendMail.run }),
};

const usage = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

const parts = [
  ...script.map(
    ({ id, name, args }) =>
      ({ type: 'tool-call', toolCallId: id, toolName: name, input: JSON.stringify(args) }) as const,
  ),
  { type: 'text', text: lastWords } as const,
];

export const model = realModel
  ? openai.chat(realModel)
  : new MockLanguageModelV4({
      doGenerate: parts.map((part) => ({
        content: [part],
        finishReason: { unified: part.type === 'text' ? 'stop' : 'tool-calls', raw: undefined },
        usage,
        warnings: [],
      })),
    });
