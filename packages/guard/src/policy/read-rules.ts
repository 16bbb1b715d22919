import { compileNameGlob } from '@securetoolkit/policy';
import { parseDuration } from './duration.js';
import { withPathReading } from './path-conditions.js';
import type { OneOrMore, Rule } from './policy.js';
import { quote, suggest, type Path, type Problems } from './problems.js';
import { readConditions, readField, succeeds } from './read-conditions.js';
import { sortedBy, type FieldCondition, type RuleStatement, type ToolStatement } from './statement.js';

type Listed = ReadonlyMap<string, ToolStatement>;
/** The listed tools that a glob covers, or `undefined` for an entry that is no glob. */
type GlobMatcher = (entry: string) => readonly string[] | undefined;

const verbs = ['allow', 'confirm', 'deny', 'limit'] as const;
const longestWindow = '366d';
/** Globs make the work of compiling the product of rules and tools, however short the file. */
const maxPairs = 1_000_000;

export function readRules(rules: readonly Rule[], listed: Listed, problems: Problems): RuleStatement[] {
  const seen = new Set<string>();
  const statements: RuleStatement[] = [];
  const matching = globMatcher([...listed.keys()]);
  let pairs = 0;
  for (const [index, rule] of rules.entries()) {
    if (problems.isFull) break;
    // A rule of the wrong shape has been reported already.
    if (rule.id === '') continue;
    const at = ['rules', index];
    if (seen.has(rule.id)) problems.error([...at, 'id'], `Another rule already has the id ${quote(rule.id)}.`);
    seen.add(rule.id);
    const chosen = verbs.filter((verb) => rule[verb] !== undefined);
    if (chosen.length !== 1)
      problems.error(at, `Rule ${quote(rule.id)} needs exactly one of "allow", "confirm", "deny" and "limit".`);
    const [verb = 'deny'] = chosen;
    const selected = selectTools(rule[verb] ?? [], listed, matching, [...at, verb], problems);
    pairs += selected.tools.length;
    if (pairs > maxPairs) {
      problems.error(
        at,
        `With this rule, the policy has more than ${maxPairs.toLocaleString('en')} pairs of a rule and a tool that it covers.`,
      );
      break;
    }
    const tools = selected.tools.flatMap((name) => listed.get(name) ?? []);
    const conditions = (key: 'when' | 'unless'): FieldCondition[] =>
      readConditions(rule[key], [...at, key], problems).map((field) => withPathReading(field, tools, problems));
    statements.push({
      id: rule.id,
      at,
      verb,
      ...selected,
      when: conditions('when'),
      unless: conditions('unless'),
      limit: readLimit(rule, at, problems),
    });
  }
  return sortedBy('id', statements);
}

function globMatcher(names: readonly string[]): GlobMatcher {
  const known = new Map<string, string[]>();
  return (entry) => {
    if (!known.has(entry) && /[*?{[]/.test(entry) && succeeds(() => compileNameGlob(entry))) {
      const [start = ''] = entry.split(/[*?{[\\]/, 1);
      known.set(entry, names.filter((name) => name.startsWith(start)).filter(compileNameGlob(entry)));
    }
    return known.get(entry);
  };
}

function selectTools(
  selection: OneOrMore<string>,
  listed: Listed,
  matching: GlobMatcher,
  at: Path,
  problems: Problems,
): Pick<RuleStatement, 'tools' | 'named'> {
  const entries = [selection].flat();
  const tools = new Set<string>();
  for (const [index, entry] of entries.entries()) {
    // A glob stays one even if a tool is named just so: a server must not be able to narrow a rule.
    const matched = matching(entry);
    const isGlob = matched !== undefined;
    for (const name of matched ?? []) tools.add(name);
    if (listed.has(entry)) tools.add(entry);
    else if (!matched?.length && !problems.isFull) {
      const fault = isGlob ? `The glob ${quote(entry)} matches no tool` : `The tool ${quote(entry)} is not listed`;
      const advice =
        !isGlob && /[ ,]/.test(entry) ? ' Write several as a list: [a, b].' : suggest(entry, [...listed.keys()]);
      problems.error(typeof selection === 'string' ? at : [...at, index], `${fault} under "tools".${advice}`);
    }
  }
  return { tools: [...tools].sort(), named: entries.filter((entry) => listed.has(entry)) };
}

function readLimit(rule: Rule, at: Path, problems: Problems): RuleStatement['limit'] {
  const { limit, sum, max, per } = rule;
  if (limit === undefined) {
    for (const key of ['sum', 'max', 'per'] as const) {
      if (rule[key] !== undefined) problems.error([...at, key], `"${key}" belongs only in a "limit" rule.`, 'key');
    }
    return null;
  }
  if (max === undefined || per === undefined) {
    problems.error(at, `The limit ${quote(rule.id)} needs both "max" and "per", as in max: 100, per: 24h.`);
    return null;
  }
  const seconds = parseDuration(per);
  if (seconds > parseDuration(longestWindow))
    problems.error([...at, 'per'], `A window can be at most ${longestWindow}.`);
  if (sum === undefined && !Number.isInteger(max))
    problems.error([...at, 'max'], 'Without "sum" a limit counts calls, so "max" must be a whole number.');
  return { sum: sum === undefined ? null : readField(sum, [...at, 'sum'], problems), max, seconds };
}
