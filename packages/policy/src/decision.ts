import { isEvaluationInput, type EvaluationInput } from '@securetoolkit/evaluation-input';
import { brand, readSealed, type Sealed } from '@securetoolkit/foundation';
import type { CapabilityId, ResourceId } from '@securetoolkit/identifiers';
import { argumentsOf } from '@securetoolkit/requests';
import { rulesOf, type PolicySnapshot } from './snapshot.js';
import { applies, exceedsScope, type CompiledRule } from './standing.js';

export type PolicyOutcome = 'allow' | 'requireConfirmation' | 'deny';

/** What the request asked for, intersected with the scope of every rule that may apply. A denial's is empty. */
export interface DecisionScope {
  readonly capabilities: readonly CapabilityId[];
  readonly resources: readonly ResourceId[];
}

/** What one snapshot says of one input. It authorizes nothing by itself. */
export interface PolicyDecision extends Sealed<'PolicyDecision'> {
  readonly snapshot: PolicySnapshot;
  readonly input: EvaluationInput;
  readonly outcome: PolicyOutcome;
  /** Sorted identifiers of the rules that gave the outcome or an obligation. Empty only where no rule applied. */
  readonly reasons: readonly string[];
  /** Sorted. A denial has none. */
  readonly obligations: readonly string[];
  readonly scope: DecisionScope;
}

const decisions = brand<PolicyDecision>();
const none: readonly never[] = Object.freeze([]);
const noScope: DecisionScope = Object.freeze({ capabilities: none, resources: none });

export const isPolicyDecision: (value: unknown) => value is PolicyDecision = decisions.is;

/** Deny beats confirm, confirm beats allow, and a call to which none of them applies is denied. */
export function evaluatePolicy(snapshot: PolicySnapshot, input: EvaluationInput): PolicyDecision {
  const { request, capabilities, resources } = readSealed(input, isEvaluationInput, 'evaluationInput');
  const rules = rulesOf(snapshot, request.tool.definition.name);
  const args = argumentsOf(request);

  const denying = select(rules.scoped, exceedsScope, input, args, select(rules.deny, applies, input, args));
  if (denying) return denial(snapshot, input, reasonsOf(denying));

  const confirming = select(rules.confirm, applies, input, args);
  const granting = confirming ?? select(rules.allow, applies, input, args);
  if (!granting) return denial(snapshot, input, none);

  const obliging = select(rules.oblige, applies, input, args);
  return decisions.seal({
    snapshot,
    input,
    outcome: confirming ? 'requireConfirmation' : 'allow',
    reasons: reasonsOf(obliging ? granting.concat(obliging) : granting),
    obligations: obliging ? obligationsOf(obliging) : none,
    // Every scope that binds covers the request, so their intersection with it is the request itself.
    scope: Object.freeze({ capabilities, resources }),
  });
}

function denial(snapshot: PolicySnapshot, input: EvaluationInput, reasons: readonly string[]): PolicyDecision {
  return decisions.seal({ snapshot, input, outcome: 'deny', reasons, obligations: none, scope: noScope });
}

/** Adds the rules that pass `test` to `found`, and makes no list while there are none. */
function select(
  rules: readonly CompiledRule[],
  test: typeof applies,
  input: EvaluationInput,
  args: unknown,
  found?: CompiledRule[],
): CompiledRule[] | undefined {
  let selected = found;
  for (const rule of rules) {
    if (!test(rule, input, args)) continue;
    if (selected) selected.push(rule);
    else selected = [rule];
  }
  return selected;
}

function reasonsOf(rules: readonly CompiledRule[]): readonly string[] {
  const [first] = rules;
  if (first && rules.length === 1) return first.reasons;
  const ids = rules.map(({ rule }) => rule.id);
  // Rules of one effect come sorted, and sorting even two costs as much as the rest of the decision.
  return Object.freeze(ids.every((id, index) => index === 0 || (ids[index - 1] ?? '') < id) ? ids : ids.sort());
}

function obligationsOf(rules: readonly CompiledRule[]): readonly string[] {
  if (rules.length === 1) return rules[0]?.rule.obligations ?? none;
  return Object.freeze([...new Set(rules.flatMap(({ rule }) => rule.obligations ?? none))].sort());
}
