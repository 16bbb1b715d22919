import { explainPolicy, type PolicyDecision } from '@securetoolkit/policy';
import type { Origins } from '../flow/origin.js';
import { flowReason } from '../flow/reason.js';
import type { CompiledPolicy, CompiledTool } from '../policy/compiled.js';
import type { Denied, Reason, RuleVerdict } from './call.js';
import { denialBy } from './denials.js';

const verbs = { allow: 'allows this call', confirm: 'asks for your approval', deny: 'denies this call' };
const applied = { certainly: 'yes', byDoubt: 'in-doubt', no: 'no' } as const;

/** Every rule of the called tool as its author knows it, by its identifier in the snapshot. */
export function verdictsOf(policy: CompiledPolicy, { snapshot, input }: PolicyDecision): Map<string, RuleVerdict> {
  return new Map(
    explainPolicy(snapshot, input).map((rule) => {
      const { id, place } = policy.rules.get(rule.id) ?? { id: rule.id, place: undefined };
      const effect = rule.effect === 'oblige' ? 'flow' : rule.effect;
      return [rule.id, { id, effect, place, applies: applied[rule.applied], arguments: rule.arguments }];
    }),
  );
}

export function reasonsOf(
  policy: CompiledPolicy,
  decision: PolicyDecision,
  origins: Origins,
  verdicts = verdictsOf(policy, decision),
): Reason[] {
  if (decision.reasons.length === 0) {
    const unmet = [...verdicts.values()]
      .filter(({ effect }) => effect === 'allow')
      .flatMap((verdict) => verdict.arguments);
    return [{ code: 'no-rule', id: 'no-rule', text: 'No rule allows this call.', arguments: [...new Set(unmet)] }];
  }
  const asks = decision.obligations.length > 0;
  return decision.reasons
    .flatMap((id) => verdicts.get(id) ?? [])
    .filter(({ effect }) => !(asks && effect === 'allow'))
    .map((verdict) => (verdict.effect === 'flow' ? flowReason(verdict.id, origins) : ruleReason(verdict)));
}

function ruleReason({ id, effect, place, applies, arguments: names }: RuleVerdict): Reason {
  const why =
    applies === 'in-doubt'
      ? `, because ${names.join(', ') || 'a value'} is missing, unclear or matches in part`
      : `, because of ${names.join(', ')}`;
  const text = `The rule "${id}" ${verbs[effect as keyof typeof verbs]}${names.length > 0 ? why : ''}.`;
  return { code: 'rule', id, text, place, arguments: names };
}

/** Tells the model which arguments decided, but neither the rule nor the values that it holds. */
export function policyDenial(tool: CompiledTool, reasons: readonly Reason[]): Denied {
  const names = [...new Set(reasons.flatMap((reason) => reason.arguments ?? []))];
  const paths = tool.pathFields.some(({ name }) => names.includes(name))
    ? ' Write a path in full, from the root and without "~".'
    : '';
  const advice =
    names.length === 0
      ? ' here.'
      : ` with this value of ${names.join(', ')}. Another value may be allowed, if it serves the user.${paths}`;
  return denialBy(reasons, `The policy does not allow ${tool.name}${advice}`);
}
