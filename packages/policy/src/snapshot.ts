import { brand, claimReader, readSet, readVersion, type Sealed } from '@securetoolkit/foundation';
import { readIdentifier, type Identifier } from '@securetoolkit/identifiers';
import type { KnownPaths } from './clause.js';
import { policyLimits } from './limits.js';
import { readRule, type Rule, type RuleEffect } from './rule.js';
import { compileRule, type CompiledRule } from './standing.js';

export const policyVersions = Object.freeze([1] as const);

export interface PolicySnapshotClaim {
  readonly version: (typeof policyVersions)[number];
  readonly id: string;
  readonly rules: readonly Rule[];
}

/** An immutable set of rules, in the order of their identifiers. Two are equal only if every rule is. */
export interface PolicySnapshot extends Sealed<'PolicySnapshot'> {
  readonly version: (typeof policyVersions)[number];
  readonly id: Identifier<'policy'>;
  readonly rules: readonly Rule[];
}

/** The rules of one tool. Each list is in the order of their identifiers. */
export type ToolRules = Readonly<Record<RuleEffect | 'scoped' | 'all', readonly CompiledRule[]>>;

// The index is derived from the rules, so equality has no need of it.
const snapshots = brand<PolicySnapshot, ReadonlyMap<string, ToolRules>>({ compared: () => undefined });
const readSnapshotClaim = claimReader<PolicySnapshotClaim>('policy', ['version', 'id', 'rules']);

export const isPolicySnapshot: (value: unknown) => value is PolicySnapshot = snapshots.is;

/** Checks and compiles every rule now, so that none can fail while a call is being decided. */
export function validatePolicySnapshot(claim: PolicySnapshotClaim): PolicySnapshot {
  const { version, id, rules } = readSnapshotClaim(claim);
  const fields = {
    version: readVersion(version, policyVersions),
    id: readIdentifier<'policy'>(id, 'policy'),
    rules: readSet(rules, policyLimits.rules, 'rules', readRule, (rule) => rule.id),
  };
  return snapshots.seal(fields, indexByTool(fields.rules));
}

function indexByTool(rules: readonly Rule[]): ReadonlyMap<string, ToolRules> {
  const paths: KnownPaths = new Map();
  const byTool = new Map<string, CompiledRule[]>();
  for (const rule of rules) {
    const compiled = compileRule(rule, paths);
    for (const tool of rule.tools) {
      const others = byTool.get(tool);
      if (others) others.push(compiled);
      else byTool.set(tool, [compiled]);
    }
  }
  return new Map([...byTool].map(([tool, all]) => [tool, byEffect(all)]));
}

const none: readonly CompiledRule[] = [];

function byEffect(all: readonly CompiledRule[]): ToolRules {
  const where = (test: (rule: Rule) => boolean): readonly CompiledRule[] => {
    const chosen = all.filter(({ rule }) => test(rule));
    return chosen.length === 0 ? none : chosen;
  };
  return {
    deny: where(({ effect }) => effect === 'deny'),
    scoped: where(({ scope }) => scope !== undefined),
    confirm: where(({ effect }) => effect === 'confirm'),
    allow: where(({ effect }) => effect === 'allow'),
    oblige: where(({ effect }) => effect === 'oblige'),
    all,
  };
}

const noRules = byEffect(none);

export function rulesOf(snapshot: PolicySnapshot, tool: string): ToolRules {
  return snapshots.reveal(snapshot, 'policy').get(tool) ?? noRules;
}
