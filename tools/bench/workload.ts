import type { Condition, Policy, Tool } from '@securetoolkit/guard';
import { pick, times } from './rounds.js';

/** A rule in terms that every engine can state. */
export interface PlainRule {
  readonly id: string;
  readonly effect: 'allow' | 'deny';
  readonly when: Readonly<Record<string, Pick<Condition, 'equals' | 'in' | 'above' | 'below'>>>;
}

export interface PlainTool extends Tool {
  readonly rules: readonly PlainRule[];
  /** Tools differ in this argument's name, so that their arguments do not all have one shape. */
  readonly textKey: string;
}

export interface Arguments {
  readonly amount: number;
  readonly priority: string;
  readonly label: string;
  readonly [key: string]: unknown;
}

export interface PlainCall {
  readonly tool: string;
  /** JSON text, as a model writes it. */
  readonly args: string;
}

/** What makes a call large: a table of small records, or one long text. */
export type Filling = 'records' | 'text';

export const rulesPerTool = 5;

const priorities = ['low', 'normal', 'high'];
const labels = ['billing', 'travel', 'hiring', 'support', 'legal', 'archive'];
const words = 'the quarterly numbers are attached, and we should go over them before Friday. Thanks again'.split(' ');
const text = { type: 'string' };
const record = {
  type: 'object',
  properties: { id: { type: 'integer' }, name: text, price: { type: 'number' }, paid: { type: 'boolean' } },
  required: ['id', 'name'],
  additionalProperties: false,
};

/** Tools that send a message, each with five rules of its own. */
export function toolsOf(count: number): PlainTool[] {
  return times(count, (index) => {
    const name = `send_${index}`;
    const textKey = pick(['body', 'text', 'message', 'comment'], index);
    const rules: Omit<PlainRule, 'id'>[] = [
      { effect: 'allow', when: { amount: { below: 200 + (index % 100) } } },
      { effect: 'allow', when: { priority: { equals: pick(priorities, index) }, amount: { below: 700 } } },
      { effect: 'allow', when: { label: { in: [pick(labels, index), pick(labels, index + 1)] } } },
      { effect: 'deny', when: { amount: { above: 900 + (index % 50) } } },
      { effect: 'deny', when: { label: { equals: pick(labels, index + 3) }, priority: { equals: 'high' } } },
    ];
    return {
      name,
      description: `Sends a message through channel ${index}, with an optional table of items.`,
      inputSchema: {
        type: 'object',
        properties: {
          to: { type: 'string', maxLength: 320 },
          subject: text,
          [textKey]: text,
          amount: { type: 'integer', minimum: 0 },
          priority: { enum: priorities },
          label: text,
          items: { type: 'array', items: record },
        },
        required: ['to', 'subject', textKey, 'amount', 'priority', 'label'],
        additionalProperties: false,
      },
      rules: rules.map((rule, number) => ({ id: `${name}-${number}`, ...rule })),
      textKey,
    };
  });
}

/** Flow protection is on for every tool, and the recipients are trusted by their domain. */
export function policyOf(tools: readonly PlainTool[]): Policy {
  return {
    version: 1,
    tools: Object.fromEntries(
      tools.map(({ name, textKey }) => [
        name,
        {
          effect: 'send',
          targets: { to: 'email' },
          content: ['subject', textKey, 'amount', 'priority', 'label', 'items'],
        },
      ]),
    ),
    trusted: { email: { domain: 'example.com' } },
    rules: tools.flatMap(({ name, rules }) => rules.map(({ id, effect, when }) => ({ id, [effect]: name, when }))),
  };
}

/** Distinct calls of about `bytes` each, spread over the tools. The rules allow a little over half. */
export function callsOf(tools: readonly PlainTool[], count: number, bytes = 200, filling?: Filling): PlainCall[] {
  const random = seeded(bytes);
  const prose = (length: number): string => {
    const chosen: string[] = [];
    for (let left = length; left > 0; left -= (chosen.at(-1)?.length ?? 0) + 1) chosen.push(pick(words, random(1000)));
    return chosen.join(' ');
  };
  return times(count, (index) => {
    const { name, textKey } = pick(tools, random(tools.length));
    const args = {
      to: `person${index}@example.com`,
      subject: `Order ${random(100_000)}`,
      [textKey]: prose(filling === 'records' ? 80 : bytes - 115),
      amount: random(1000),
      priority: pick(priorities, random(priorities.length)),
      label: pick(labels, random(labels.length)),
      ...(filling === 'records' && {
        items: times(Math.floor((bytes - 200) / 66), (id) => ({
          id,
          name: prose(14),
          price: random(100_000) / 100,
          paid: random(2) === 0,
        })),
      }),
    };
    return { tool: name, args: JSON.stringify(args) };
  });
}

/** Whole numbers under a bound, the same in every run. */
function seeded(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => Math.floor(((state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32) * bound);
}
