import type { Clause, Rule } from '@securetoolkit/policy';
import type { Effect } from '../policy/policy.js';

/** The provenance records through which a call's origins reach the decision. */
export const records = {
  trustedTargets: 'trusted-targets',
  unlistedArguments: 'unlisted-arguments',
  unknownLinks: 'unknown-links',
} as const;

interface FlowRule {
  readonly effects: readonly Effect[];
  readonly when?: Clause;
  readonly unless?: Clause;
}

const rules = {
  // Stated as an exception, so that a call which nobody traced is asked about.
  'flow-target': { effects: ['write', 'send'], unless: { provenance: records.trustedTargets, trust: 'hostVerified' } },
  'flow-argument': { effects: ['write', 'send'], when: { provenance: records.unlistedArguments, trust: 'untrusted' } },
  'flow-link': { effects: ['send'], when: { provenance: records.unknownLinks, trust: 'untrusted' } },
  'flow-private': { effects: ['send'], when: { influence: 'private' } },
  'flow-destructive': { effects: ['destructive'] },
} satisfies Record<string, FlowRule>;

export type FlowRuleId = keyof typeof rules;

/** Flow protection as protocol rules. They only oblige, so they can add a question and never lift a denial. */
export function flowRules(tools: readonly { name: string; effect: Effect; neverAsks: boolean }[]): Rule[] {
  return Object.entries<FlowRule>(rules)
    .map(([id, { effects, when, unless }]): Rule => ({
      id,
      effect: 'oblige',
      obligations: ['requireConfirmation'],
      tools: tools.filter((tool) => !tool.neverAsks && effects.includes(tool.effect)).map((tool) => tool.name),
      when: when ? [when, { influenced: true }] : [{ influenced: true }],
      ...(unless && { unless: [unless] }),
    }))
    .filter((rule) => rule.tools.length > 0);
}
