import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { tool } from '@openai/agents';
import { definePolicy } from '@securetoolkit/guard';
import type { ArgumentsOf } from '@securetoolkit/openai-agents';
import { z } from 'zod';

export const stateFolder = process.env.SUPPORT_STATE ?? '.cache/support-agent';
export const customer = 'ada@example.com';

const orders = [
  { order: 'A-1001', item: 'Tea strainer', price: 12 },
  { order: 'A-1002', item: 'Kettle', price: 80 },
  { order: 'A-1003', item: 'Espresso machine', price: 900 },
];

export const tools = {
  find_order: tool({
    name: 'find_order',
    description: "Finds one of the customer's orders",
    parameters: z.object({ order: z.string() }),
    execute: ({ order }) => orders.find((known) => known.order === order) ?? 'There is no such order.',
  }),
  refund: tool({
    name: 'refund',
    description: 'Refunds an order',
    parameters: z.object({ order: z.string(), amount: z.number().positive() }),
    execute: async (refund) => {
      await appendFile(join(stateFolder, 'refunds.jsonl'), `${JSON.stringify(refund)}\n`);
      return `Refunded ${refund.amount} for ${refund.order}.`;
    },
  }),
};

/** A confirmation is the customer's consent. The shop protects itself with `deny` and `limit`. */
export const policy = definePolicy<ArgumentsOf<typeof tools>>({
  version: 1,
  tools: {
    find_order: { effect: 'read', result: 'trusted' },
    refund: { effect: 'send', targets: { order: 'order' }, content: ['amount'] },
  },
  rules: [
    { id: 'support', allow: '*' },
    { id: 'check-with-customer', confirm: 'refund', when: { amount: { above: 50 } } },
    { id: 'staff-only', deny: 'refund', when: { amount: { above: 500 } } },
    { id: 'monthly-cap', limit: 'refund', sum: 'amount', max: 500, per: '30d' },
  ],
});
