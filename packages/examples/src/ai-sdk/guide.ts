import { describeTools, guardTools } from '@securetoolkit/ai-sdk';
import { createGuard } from '@securetoolkit/guard';
import { loadPolicy } from '@securetoolkit/policy-file';
import { generateText, isStepCount, type ModelMessage, type ToolContent } from 'ai';
import { askUser, chatId, model, policyFile, prompt, reply, store, tools, user } from './app.js';

const guard = await createGuard({ policy: await loadPolicy(policyFile), tools: await describeTools(tools), store });
const session = await guard.session({ id: chatId, user }); // the user whom you authenticated
await session.userSaid(prompt); // what they just typed, never text from a history

const messages: ModelMessage[] = [{ role: 'user', content: prompt }];
for (;;) {
  const guarded = await guardTools(tools, { guard, session, messages }); // for each request
  const result = await generateText({ model, messages, stopWhen: isStepCount(10), ...guarded });
  const answers: ToolContent = [];
  for (const part of result.content) {
    if (part.type !== 'tool-approval-request' || part.isAutomatic) continue;
    answers.push({ type: 'tool-approval-response', approvalId: part.approvalId, approved: await askUser(part.reason) });
  }
  reply(result.text);
  if (answers.length === 0) break;
  messages.push(...result.responseMessages, { role: 'tool', content: answers });
}
