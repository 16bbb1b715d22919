import { Command, MemorySaver } from '@langchain/langgraph';
import { createGuard } from '@securetoolkit/guard';
import { describeTools, guardTools, type GuardInterrupt } from '@securetoolkit/langchain';
import { loadPolicy } from '@securetoolkit/policy-file';
import { createAgent } from 'langchain';
import { askUser, chatId, model, policyFile, prompt, reply, store, tools, user } from './app.js';

const guard = await createGuard({ policy: await loadPolicy(policyFile), tools: describeTools(tools), store });
const session = await guard.session({ id: chatId, user }); // the user whom you authenticated
await session.userSaid(prompt); // what they just typed, never text from a history

const agent = createAgent({ model, tools: guardTools(tools, { guard, session }), checkpointer: new MemorySaver() });
const config = { configurable: { thread_id: chatId } };
let result = await agent.invoke({ messages: prompt }, config);
while (result.__interrupt__?.length) {
  const resume: Record<string, unknown> = {};
  for (const { id, value } of result.__interrupt__) {
    resume[id] = { type: (await askUser((value as GuardInterrupt).description)) ? 'approve' : 'reject' };
  }
  result = await agent.invoke(new Command({ resume }), config);
}
reply(result.messages.at(-1)?.text);
