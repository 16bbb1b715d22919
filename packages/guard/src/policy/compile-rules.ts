import { evaluatePolicy, validatePolicySnapshot, type Rule } from '@securetoolkit/policy';
import { parseFieldPath } from '@securetoolkit/requests';
import type { Person } from '../approvals/approval.js';
import { flowRules } from '../flow/rules.js';
import { digestOf } from '../session/names.js';
import { clausesOf, withNames } from './clauses.js';
import type { CompiledPolicy, Field, Limit, WrittenRule } from './compiled.js';
import type { PolicySource } from './policy.js';
import type { RuleStatement, Statement } from './statement.js';
import { compileTrusted } from './trusted.js';

/** A policy in which no error was found. */
export interface CheckedPolicy {
  readonly statement: Statement;
  readonly source: PolicySource | undefined;
  readonly id: string;
}

/** What the rules ask of one tool's calls, beside the decision. */
export interface Demands {
  readonly limits: Limit[];
  readonly testedPaths: Set<string>;
}

/** The part of a compiled policy that stays the same whichever tools are offered. */
export interface CompiledRules extends Pick<CompiledPolicy, 'snapshot' | 'rules' | 'trusts'> {
  readonly person: Person | undefined;
  readonly demands: ReadonlyMap<string, Demands>;
}

export function compileRules({ statement, source, id }: CheckedPolicy, person: Person | undefined): CompiledRules {
  const claims: Rule[] = [...flowRules(statement.tools)];
  const rules = new Map<string, WrittenRule>();
  const demands = new Map<string, Demands>(
    statement.tools.map(({ name }) => [name, { limits: [], testedPaths: new Set() }]),
  );

  for (const rule of statement.rules) {
    const written = { id: rule.id, place: source?.locate(rule.at) };
    const claim = claimOf(rule, person);
    const limit = rule.limit && {
      ...written,
      ...rule.limit,
      sum: rule.limit.sum ? fieldOf(rule.limit.sum) : undefined,
      applies: testOf(claim),
    };
    if (!limit) {
      claims.push(claim);
      rules.set(claim.id, written);
    }
    const paths = [...rule.when, ...rule.unless].filter(({ condition, asPath }) => asPath ?? condition.within);
    for (const tool of rule.tools) {
      if (limit) demands.get(tool)?.limits.push(limit);
      for (const { name } of paths) demands.get(tool)?.testedPaths.add(name);
    }
  }

  return {
    person,
    demands,
    snapshot: validatePolicySnapshot({ version: 1, id, rules: claims }),
    rules,
    trusts: compileTrusted(
      statement.trusted.map((entry) => ({ ...entry, condition: withNames(entry.condition, person) })),
    ),
  };
}

/** The readable part keeps reasons in the order of their written ids, and the digest keeps any two apart. */
function protocolId(id: string): string {
  const readable = id.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  return `rule-${readable.slice(0, 40)}-${digestOf('rule', id).slice(0, 16)}`;
}

/** A limit restricts, so it applies just where a deny with the same conditions would. */
function claimOf(rule: RuleStatement, person: Person | undefined): Rule {
  return {
    id: protocolId(rule.id),
    effect: rule.verb === 'limit' ? 'deny' : rule.verb,
    tools: rule.tools,
    ...clausesOf(rule, person),
  };
}

function testOf(claim: Rule): Limit['applies'] {
  if (!claim.when && !claim.unless) return () => true;
  const snapshot = validatePolicySnapshot({ version: 1, id: 'limit', rules: [claim] });
  return (input) => evaluatePolicy(snapshot, input).reasons.length > 0;
}

export function fieldOf({ name }: { readonly name: string }): Field {
  return { name, path: parseFieldPath(name) };
}
