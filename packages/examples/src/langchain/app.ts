import { ChatOpenAI } from '@langchain/openai';
import { AIMessage, fakeModel, tool } from 'langchain';
import { readMail, sendMail } from '../mail/mailbox.js';
import { lastWords, script } from '../mail/script.js';
import { realModel } from '../real-model.js';

export * from '../mail/host.js';

export const tools = [
  tool(readMail.run, { name: readMail.name, description: readMail.description, schema: readMail.schema }),
  tool(sendMail.run, { name: sendMail.name, description: sendMail.description, schema: sendMail.schema }),
];

export const model = realModel
  ? new ChatOpenAI({ model: realModel })
  : script.reduce((fake, call) => fake.respondWithTools([call]), fakeModel()).respond(new AIMessage(lastWords));
