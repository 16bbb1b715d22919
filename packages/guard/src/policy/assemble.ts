import { compileCondition, evaluatePolicy, validatePolicySnapshot, type Rule } from '@securetoolkit/policy';
import { parseFieldPath, referenceTool, type RegistrySnapshot } from '@securetoolkit/requests';
import type { Person } from '../approvals/approval.js';
import { flowRules } from '../flow/rules.js';
import { digestOf } from '../session/names.js';
import { clausesOf, withNames } from './clauses.js';
import type { CompiledPolicy, CompiledTool, Field, Limit, WrittenRule } from './compiled.js';
import { absoluteFolder } from './folders.js';
import type { PolicySource } from './policy.js';
import type { RegisteredTool } from './register.js';
import type { RuleStatement, Statement } from './statement.js';
import { compileTrusted } from './trusted.js';

/** A policy and its tools, in which no error was found. */
export interface CheckedPolicy {
  readonly statement: Statement;
  readonly source: PolicySource | undefined;
  readonly registered: ReadonlyMap<string, RegisteredTool>;
  readonly registry: RegistrySnapshot;
  readonly id: string;
}

/** The parts of a compiled policy that may differ from person to person. */
export function assemble(
  checked: CheckedPolicy,
  person: Person | undefined,
): Pick<CompiledPolicy, 'snapshot' | 'tools' | 'rules' | 'trusts'> {
  const { statement, source, registered, id } = checked;
  const claims: Rule[] = [...flowRules(statement.tools)];
  const rules = new Map<string, WrittenRule>();
  const limits = new Map([...registered.keys()].map((name): [string, Limit[]] => [name, []]));
  const pathNames = new Map([...registered.keys()].map((name) => [name, new Set<string>()]));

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
      if (limit) limits.get(tool)?.push(limit);
      for (const { name } of paths) pathNames.get(tool)?.add(name);
    }
  }

  const tools = new Map<string, CompiledTool>();
  for (const [name, tool] of registered)
    tools.set(name, compileTool(tool, checked, person, limits.get(name) ?? [], pathNames.get(name) ?? []));
  return {
    snapshot: validatePolicySnapshot({ version: 1, id, rules: claims }),
    tools,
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

function fieldOf({ name }: { readonly name: string }): Field {
  return { name, path: parseFieldPath(name) };
}

function compileTool(
  { stated, given }: RegisteredTool,
  checked: CheckedPolicy,
  person: Person | undefined,
  limits: readonly Limit[],
  testedPaths: Iterable<string>,
): CompiledTool {
  const { name, effect, trustedResult, neverAsks, targets, content, vouches } = stated;
  const pathNames = new Set([
    ...targets.filter(({ kind }) => kind === 'path').map((target) => target.name),
    ...testedPaths,
  ]);
  return {
    name,
    given,
    reference: referenceTool(checked.registry, name),
    effect,
    trustedResult,
    private: stated.private,
    neverAsks,
    targets: targets.map((target) => ({ ...fieldOf(target), kind: target.kind })),
    content: content.map(fieldOf),
    vouches: vouches.map((vouch) => ({
      ...fieldOf(vouch),
      kind: vouch.kind,
      when: vouch.when.map((field) => {
        const test = compileCondition(withNames(field.condition, person));
        return { ...fieldOf(field), holds: (value) => test(value) === 'yes' };
      }),
    })),
    pathFields: [...pathNames].map((pathName) => fieldOf({ name: pathName })),
    base: given.base === undefined ? (checked.statement.base ?? undefined) : absoluteFolder(given.base, checked.source),
    limits,
  };
}
