// Checked by the compiler and never run: each `@ts-expect-error` fails the type check if its line compiles.
import * as openai from '@openai/agents';
import * as guardedAi from '@securetoolkit/ai-sdk';
import { definePolicy, type Binding } from '@securetoolkit/guard';
import * as guardedLangchain from '@securetoolkit/langchain';
import * as guardedOpenai from '@securetoolkit/openai-agents';
import * as ai from 'ai';
import * as langchain from 'langchain';
import { z } from 'zod';

declare const binding: Binding;

const schema = z.object({ to: z.object({ account: z.string() }), amount: z.string().transform(Number) });
const execute = ({ amount }: z.output<typeof schema>): { paid: number } => ({ paid: amount });

const aiTools = { pay: ai.tool({ inputSchema: schema, execute }) };
const openaiTools = { pay: openai.tool({ name: 'pay', description: '', parameters: schema, execute }) };
const langchainTools = [
  langchain.tool(execute, { name: 'pay', schema }),
  langchain.tool(() => '', { name: 'wait', schema: z.object({}) }),
];

type Ai = guardedAi.ArgumentsOf<typeof aiTools>;
type Openai = guardedOpenai.ArgumentsOf<typeof openaiTools>;
type Langchain = guardedLangchain.ArgumentsOf<typeof langchainTools>;

const tools = { pay: { effect: 'send', targets: { 'to.account': 'account' }, content: ['amount'] } } as const;
const version = 1;

definePolicy<Ai>({ version, tools, rules: [{ id: 'a', confirm: 'pay', when: { amount: { above: 1 } } }] });
// @ts-expect-error -- a misspelt tool
definePolicy<Ai>({ version, tools: { pya: { effect: 'send' } }, rules: [] });
// @ts-expect-error -- a misspelt tool in a rule
definePolicy<Ai>({ version, tools, rules: [{ id: 'a', confirm: 'pya' }] });
// @ts-expect-error -- a misspelt argument
definePolicy<Ai>({ version, tools, rules: [{ id: 'a', confirm: 'pay', when: { amuont: { above: 1 } } }] });
// @ts-expect-error -- a misspelt nested argument
definePolicy<Ai>({ version, tools: { pay: { effect: 'send', content: ['to.acount'] } }, rules: [] });

definePolicy<Openai>({ version, tools, rules: [{ id: 'a', confirm: 'pay', when: { amount: { above: 1 } } }] });
// @ts-expect-error -- a misspelt tool
definePolicy<Openai>({ version, tools: { pya: { effect: 'send' } }, rules: [] });
// @ts-expect-error -- a misspelt tool in a rule
definePolicy<Openai>({ version, tools, rules: [{ id: 'a', confirm: 'pya' }] });
// @ts-expect-error -- a misspelt argument
definePolicy<Openai>({ version, tools, rules: [{ id: 'a', confirm: 'pay', when: { amuont: { above: 1 } } }] });
// @ts-expect-error -- a misspelt nested argument
definePolicy<Openai>({ version, tools: { pay: { effect: 'send', content: ['to.acount'] } }, rules: [] });

definePolicy<Langchain>({ version, tools, rules: [{ id: 'a', confirm: 'pay', when: { amount: { above: 1 } } }] });
// @ts-expect-error -- a misspelt tool
definePolicy<Langchain>({ version, tools: { pya: { effect: 'send' } }, rules: [] });
// @ts-expect-error -- a misspelt tool in a rule
definePolicy<Langchain>({ version, tools, rules: [{ id: 'a', confirm: 'pya' }] });
// @ts-expect-error -- a misspelt argument
definePolicy<Langchain>({ version, tools, rules: [{ id: 'a', confirm: 'pay', when: { amuont: { above: 1 } } }] });
// @ts-expect-error -- a misspelt nested argument
definePolicy<Langchain>({ version, tools: { pay: { effect: 'send', content: ['to.acount'] } }, rules: [] });

// The tools keep their types.
const guarded = await guardedAi.guardTools(aiTools, {
  ...binding,
  messages: [],
  toolApproval: { pay: ({ amount }) => (amount > 1 ? 'denied' : undefined) },
});
export const { staticToolResults } = await ai.generateText({ model: '', prompt: '', ...guarded });
export const paid = (output: (typeof staticToolResults)[number]['output']): number => output.paid;
export const forOpenai: (typeof openaiTools.pay)[] = guardedOpenai.guardTools([openaiTools.pay], binding);
export const forLangchain: typeof langchainTools = guardedLangchain.guardTools(langchainTools, binding);
