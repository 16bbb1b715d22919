import { isEvaluationInput, type EvaluationInput } from '@securetoolkit/evaluation-input';
import { readSealed } from '@securetoolkit/foundation';
import { argumentsOf } from '@securetoolkit/requests';
import { testClause, type Clause, type ClauseTest } from './clause.js';
import { doubt, no, yes, type Truth } from './conditions/truth.js';
import type { RuleEffect } from './rule.js';
import { rulesOf, type PolicySnapshot } from './snapshot.js';
import { applies, exceedsScope, isInDoubt, type CompiledRule } from './standing.js';

/** How one clause came out. */
export interface ClauseExplanation {
  readonly part: 'when' | 'unless';
  /** An argument's field path, or `$subject`, `$tenant`, `$assurance`, `$influenced`, `$provenance` or `$influence`. */
  readonly reads: string;
  /** `doubt` also stands for a list of which only some items match, and `absent` for an optional value. */
  readonly result: 'yes' | 'no' | 'doubt' | 'absent';
}

/** How one rule came out. It holds no value, of either the arguments or the policy. */
export interface RuleExplanation {
  readonly id: string;
  readonly effect: RuleEffect;
  readonly applied: 'certainly' | 'byDoubt' | 'no';
  /** The rule denies the request, whatever its effect, because its scope does not cover it. */
  readonly exceedsScope: boolean;
  /** Field paths of the arguments that made the rule apply, or kept it from applying. */
  readonly arguments: readonly string[];
  readonly clauses: readonly ClauseExplanation[];
}

/** Every rule of the called tool, in the order of their identifiers, by the same tests that make the decision. */
export function explainPolicy(snapshot: PolicySnapshot, input: EvaluationInput): RuleExplanation[] {
  const { request } = readSealed(input, isEvaluationInput, 'evaluationInput');
  return rulesOf(snapshot, request.tool.definition.name).all.map((rule) =>
    explainRule(rule, input, argumentsOf(request)),
  );
}

function explainRule(compiled: CompiledRule, input: EvaluationInput, args: unknown): RuleExplanation {
  const { rule } = compiled;
  const outcomes = (['when', 'unless'] as const).flatMap((part) =>
    (rule[part] ?? []).map((clause, index) => ({
      part,
      clause,
      truth: testClause(compiled[part]?.[index] as ClauseTest, input, args),
    })),
  );
  const applied = applies(compiled, input, args);
  // A clause of `unless` stops a rule on the other bit: what must be certain for the one need only be possible for the other.
  const holding = outcomes.filter(
    ({ part, truth }) => truth & (part === 'when' ? compiled.threshold : yes ^ compiled.threshold),
  );
  const supports = (outcome: (typeof outcomes)[number]): boolean =>
    holding.includes(outcome) === (outcome.part === 'when');
  const excepted = outcomes.every((outcome) => outcome.part === 'when' || !supports(outcome));
  const deciding = outcomes.filter((outcome) =>
    applied ? supports(outcome) : !supports(outcome) && (outcome.part === 'when' || excepted),
  );
  return {
    id: rule.id,
    effect: rule.effect,
    applied: applied ? (isInDoubt(compiled, input, args) ? 'byDoubt' : 'certainly') : 'no',
    exceedsScope: exceedsScope(compiled, input, args),
    arguments: [...new Set(deciding.flatMap(({ clause }) => ('argument' in clause ? clause.argument : [])))],
    clauses: outcomes.map(({ part, clause, truth }) => ({ part, reads: subjectOf(clause), result: resultOf(truth) })),
  };
}

function subjectOf(clause: Clause): string {
  if ('argument' in clause) return clause.argument;
  if ('context' in clause) return `$${clause.context}`;
  if ('provenance' in clause) return '$provenance';
  return 'influence' in clause ? '$influence' : '$influenced';
}

function resultOf(truth: Truth): ClauseExplanation['result'] {
  if (truth === yes) return 'yes';
  if (truth === no) return 'no';
  return truth === doubt ? 'doubt' : 'absent';
}
