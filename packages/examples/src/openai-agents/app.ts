import { setOpenAIAPI, setTracingDisabled, tool } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { readMail, sendMail } from '../mail/mailbox.js';
import { lastWords, script } from '../mail/script.js';
import { realModel } from '../real-model.js';

export * from '../mail/host.js';

setTracingDisabled(true);
setOpenAIAPI('chat_completions');

export const tools = [
  tool({ name: readMail.name, description: readMail.description, parameters: readMail.schema, execute: readMail.run }),
  tool({ name: sendMail.name, description: sendMail.description, parameters: sendMail.schema, execute: sendMail.run }),
];

export const model =
  realModel ??
  new ScriptedModel([
    ...script.map(({ id, name, args }) => [functionCall(name, args, { callId: id })]),
    [assistantMessage(lastWords)],
  ]);
