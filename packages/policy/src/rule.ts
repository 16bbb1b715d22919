import {
  claimReader,
  fail,
  readChoice,
  readList,
  readSet,
  type FailureField,
  type ItemReader,
} from '@securetoolkit/foundation';
import { readIdentifier } from '@securetoolkit/identifiers';
import { readToolName } from '@securetoolkit/requests';
import { readClause, type Clause } from './clause.js';
import { policyLimits } from './limits.js';

const effects = ['allow', 'confirm', 'deny', 'oblige'] as const;

/** `oblige` decides nothing: it attaches its obligations to a decision that is not a denial. */
export type RuleEffect = (typeof effects)[number];

/** The most that a request may use. A list that is left out sets no bound, and an empty one permits nothing. */
export interface RuleScope {
  readonly capabilities?: readonly string[];
  readonly resources?: readonly string[];
}

/** A rule applies to a call of one of its tools if every clause of `when` holds, unless every clause of `unless` does. */
export interface Rule {
  readonly id: string;
  readonly effect: RuleEffect;
  readonly tools: readonly string[];
  readonly when?: readonly Clause[];
  readonly unless?: readonly Clause[];
  /** Required for `oblige`, and refused for the other effects. */
  readonly obligations?: readonly string[];
  /** Wherever the rule may apply, a request beyond this is denied, whatever other rules allow. Refused for `deny`. */
  readonly scope?: RuleScope;
}

const readRuleClaim = claimReader<Rule>('rules', ['id', 'effect', 'tools', 'when', 'unless', 'obligations', 'scope']);
const readScopeClaim = claimReader<RuleScope>('ruleScope', ['capabilities', 'resources']);

export function readRule(claim: unknown): Rule {
  const { id, effect: writtenEffect, tools, when, unless, obligations, scope } = readRuleClaim(claim);
  const effect = readChoice(writtenEffect, effects, 'rules');
  if (obligations !== undefined && effect !== 'oblige') fail('unknownField', 'obligations');
  if (scope !== undefined && effect === 'deny') fail('unknownField', 'ruleScope');
  return Object.freeze({
    id: readIdentifier(id, 'rules'),
    effect,
    tools: readSome(tools, policyLimits.tools, 'rules', readToolName),
    ...(when !== undefined && { when: readClauses(when) }),
    ...(unless !== undefined && { unless: readClauses(unless) }),
    ...(effect === 'oblige' && {
      obligations: readSome(obligations, policyLimits.obligations, 'obligations', readObligation),
    }),
    ...(scope !== undefined && { scope: readScope(scope) }),
  });
}

function readSome(value: unknown, limit: number, field: FailureField, read: ItemReader<string>): readonly string[] {
  const items = readSet(value, limit, field, read);
  return items.length === 0 ? fail('empty', field) : items;
}

// An empty `unless` would always hold, and so switch its rule off without a word.
function readClauses(value: unknown): readonly Clause[] {
  const clauses = readList(value, policyLimits.clauses, 'condition', readClause);
  return clauses.length === 0 ? fail('empty', 'condition') : clauses;
}

function readObligation(value: unknown): string {
  return typeof value === 'string' && /^[a-z][A-Za-z0-9-]{0,63}$/.test(value)
    ? value
    : fail('malformed', 'obligations');
}

function readScope(claim: unknown): RuleScope {
  const { capabilities, resources } = readScopeClaim(claim);
  if (capabilities === undefined && resources === undefined) fail('empty', 'ruleScope');
  return Object.freeze({
    ...(capabilities !== undefined && {
      capabilities: readSet(capabilities, policyLimits.scope, 'ruleScope', readIdentifier),
    }),
    ...(resources !== undefined && { resources: readSet(resources, policyLimits.scope, 'ruleScope', readIdentifier) }),
  });
}
