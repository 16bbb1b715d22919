import { Agent, run } from '@openai/agents';
import { createGuard } from '@securetoolkit/guard';
import { describeTools, guardTools, questionFor } from '@securetoolkit/openai-agents';
import { loadPolicy } from '@securetoolkit/policy-file';
import { askUser, chatId, model, policyFile, prompt, reply, store, tools, user } from './app.js';

const guard = await createGuard({ policy: await loadPolicy(policyFile), tools: describeTools(tools), store });
const session = await guard.session({ id: chatId, user }); // the user whom you authenticated
await session.userSaid(prompt); // what they just typed, never text from a history

const agent = new Agent({ name: 'Mail', model, tools: guardTools(tools, { guard, session }) });
let result = await run(agent, prompt);
while (result.interruptions.length > 0) {
  for (const item of result.interruptions) {
    const question = await questionFor(item, { guard, session });
    if (await askUser(question?.text)) result.state.approve(item);
    else result.state.reject(item);
  }
  result = await run(agent, result.state);
}
reply(result.finalOutput);
