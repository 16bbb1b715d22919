import type { Policy } from '../src/policy/policy.js';
import { definePolicy } from '../src/policy/typed.js';

interface Arguments {
  pay: { recipient: string; amount: number };
  now: Record<string, never>;
  share: { items?: { owner: string }[]; headers: Record<string, string> };
}
type Typed = Policy<Arguments>;

const typed: Typed = {
  version: 1,
  tools: {
    pay: { effect: 'send', targets: { recipient: 'account' }, content: ['amount'] },
    share: { effect: 'write', targets: { 'items.owner': 'email' } },
  },
  rules: [
    { id: 'a', allow: '*', when: { $influenced: false } },
    { id: 'b', deny: ['share', 'p*'], when: { 'headers.any': { equals: 'x' } } },
    { id: 'c', limit: 'pay', sum: 'amount', max: 1, per: '1h', unless: { amount: { below: 1 } } },
  ],
};
export const untyped: Policy[] = [
  typed,
  definePolicy<Arguments>(typed),
  definePolicy({ version: 1, tools: { any: { effect: 'read' } }, rules: [] }),
];

export const tools: Typed['tools'][] = [
  // @ts-expect-error A misspelt tool.
  { pya: { effect: 'send' } },
  // @ts-expect-error A misspelt target.
  { pay: { effect: 'send', targets: { recipent: 'account' } } },
  // @ts-expect-error Another tool's argument.
  { pay: { effect: 'send', content: ['items'] } },
];

export const rules: Typed['rules'] = [
  // @ts-expect-error A misspelt tool.
  { id: 'a', allow: 'pya' },
  // @ts-expect-error A misspelt tool in a list.
  { id: 'a', deny: ['pay', 'shar'] },
  // @ts-expect-error A misspelt argument.
  { id: 'a', allow: 'pay', when: { amonut: { below: 1 } } },
  // @ts-expect-error A misspelt argument beside a right one.
  { id: 'a', deny: 'share', unless: { items: { equals: 'a' }, 'items.ownr': { equals: 'a' } } },
  // @ts-expect-error A misspelt sum.
  { id: 'a', limit: 'pay', sum: 'amonut', max: 1, per: '1h' },
  // @ts-expect-error A misspelt argument under a glob.
  { id: 'a', allow: '*', when: { amonut: { below: 1 } } },
  // @ts-expect-error Another tool's argument.
  { id: 'a', allow: 'share', when: { amount: { below: 1 } } },
  // @ts-expect-error No verb.
  { id: 'a' },
];
