import type { EvaluationInput } from '@securetoolkit/evaluation-input';
import { compileClause, testClause, type ClauseTest, type KnownPaths } from './clause.js';
import { everyMatches, no, someMayMatch, yes, type Truth } from './conditions/truth.js';
import type { Rule } from './rule.js';

/** A rule made ready to run. Its lists are not frozen, because V8 walks frozen ones slowly; none leaves the package. */
export interface CompiledRule {
  readonly rule: Rule;
  /** The reasons of a decision that this rule makes alone. */
  readonly reasons: readonly string[];
  readonly when: readonly ClauseTest[] | undefined;
  readonly unless: readonly ClauseTest[] | undefined;
  /** The bit of its standing that makes it apply: an allow must be certain, while any other rule need only be possible. */
  readonly threshold: Truth;
  readonly capabilities: ReadonlySet<string> | undefined;
  readonly resources: ReadonlySet<string> | undefined;
}

export function compileRule(rule: Rule, paths: KnownPaths): CompiledRule {
  const { id, effect, when, unless, scope: { capabilities, resources } = {} } = rule;
  return {
    rule,
    reasons: Object.freeze([id]),
    when: when?.map((clause) => compileClause(clause, paths)),
    unless: unless?.map((clause) => compileClause(clause, paths)),
    threshold: effect === 'allow' ? everyMatches : someMayMatch,
    capabilities: capabilities && new Set(capabilities),
    resources: resources && new Set(resources),
  };
}

/** The truth of "`when` and not `unless`". */
function standingOf({ when, unless }: CompiledRule, input: EvaluationInput, args: unknown): Truth {
  const condition = when ? allOf(when, input, args) : yes;
  if (condition === no || !unless) return condition;
  const exception = allOf(unless, input, args);
  return condition & ((exception & someMayMatch ? 0 : everyMatches) | (exception & everyMatches ? 0 : someMayMatch));
}

function allOf(tests: readonly ClauseTest[], input: EvaluationInput, args: unknown): Truth {
  let truth = yes;
  for (const test of tests) {
    truth &= testClause(test, input, args);
    if (truth === no) break;
  }
  return truth;
}

export function applies(rule: CompiledRule, input: EvaluationInput, args: unknown): boolean {
  return (standingOf(rule, input, args) & rule.threshold) !== 0;
}

/** True if the rule neither holds nor fails for certain. */
export function isInDoubt(rule: CompiledRule, input: EvaluationInput, args: unknown): boolean {
  return standingOf(rule, input, args) === someMayMatch;
}

/** A scope binds even an allow that is in doubt, or doubt would lift the bound while another rule allowed the call. */
export function exceedsScope(rule: CompiledRule, input: EvaluationInput, args: unknown): boolean {
  const covered = covers(rule.capabilities, input.capabilities) && covers(rule.resources, input.resources);
  return !covered && (standingOf(rule, input, args) & (rule.threshold | someMayMatch)) !== 0;
}

function covers(bound: ReadonlySet<string> | undefined, requested: readonly string[]): boolean {
  return bound === undefined || requested.every((id) => bound.has(id));
}
