import assert from 'node:assert/strict';
import { createMongoAbility } from '@casl/ability';
import { preparsePolicySet, statefulIsAuthorized } from '@cedar-policy/cedar-wasm/nodejs';
import type { Arguments, PlainRule, PlainTool } from '../workload.js';

/** Whether the rules allow a call. */
export type Engine = (tool: string, args: Arguments) => boolean;

/** One small, pre-parsed policy set for each tool, no entities, and only the arguments that rules read. */
export function cedar(tools: readonly PlainTool[]): Engine {
  for (const { name, rules } of tools)
    assert.equal(preparsePolicySet(name, { staticPolicies: rules.map(cedarRule).join('\n') }).type, 'success');
  const principal = { type: 'User', id: 'ada' };
  const action = { type: 'Action', id: 'call' };
  return (tool, { amount, priority, label }) => {
    const answer = statefulIsAuthorized({
      principal,
      action,
      resource: { type: 'Tool', id: tool },
      context: { amount, priority, label },
      preparsedPolicySetId: tool,
      entities: [],
    });
    assert(answer.type === 'success');
    return answer.response.decision === 'allow';
  };
}

function cedarRule({ effect, when }: PlainRule): string {
  const tests = Object.entries(when).map(([field, { equals, in: members, above, below }]) => {
    if (members) return `${JSON.stringify(members)}.contains(context.${field})`;
    if (above !== undefined) return `context.${field} > ${above}`;
    return below !== undefined ? `context.${field} < ${below}` : `context.${field} == ${JSON.stringify(equals)}`;
  });
  return `${effect === 'allow' ? 'permit' : 'forbid'}(principal, action, resource) when { ${tests.join(' && ')} };`;
}

/** One ability for each tool, with a constant subject type. A later rule wins, and the denials come last. */
export function casl(tools: readonly PlainTool[]): Engine {
  const options = { detectSubjectType: () => 'Call' };
  const abilities = new Map(tools.map(({ name, rules }) => [name, createMongoAbility(rules.map(caslRule), options)]));
  return (tool, args) => abilities.get(tool)?.can('call', args) === true;
}

function caslRule({ effect, when }: PlainRule): {
  action: string;
  subject: string;
  inverted: boolean;
  conditions: never;
} {
  const tests = Object.entries(when).map(([field, { equals, in: members, above, below }]) => {
    if (members) return [field, { $in: members }];
    if (above !== undefined) return [field, { $gt: above }];
    return [field, below !== undefined ? { $lt: below } : equals];
  });
  return {
    action: 'call',
    subject: 'Call',
    inverted: effect === 'deny',
    conditions: Object.fromEntries(tests) as never,
  };
}
