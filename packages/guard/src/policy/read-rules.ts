import { compileNameGlob } from '@securetoolkit/policy';
import { parseDuration } from './duration.js';
import { withPathReading } from './path-conditions.js';
import type { OneOrMore, Rule } from './policy.js';
import { quote, suggest, type Path, type Problems } from './problems.js';
import { readConditions, readField, succeeds } from './read-conditions.js';
import { sortedBy, type FieldCondition, type RuleStatement, type ToolStatement } from './statement.js';

type Listed = ReadonlyMap<string, ToolStatement>;

const verbs = ['allow', 'confirm', 'deny', 'limit'] as const;
const longestWindow = '366d';

export function readRules(rules: readonly Rule[], listed: Listed, problems: Problems): RuleStatement[] {
  const seen = new Set<string>();
  const statements: RuleStatement[] = [];
  for (const [index, rule] of rules.entries()) {
    // A rule of the wrong shape has been reported already.
    if (rule.id === '') continue;
    const at = ['rules', index];
    if (seen.has(rule.id)) problems.error([...at, 'id'], `Another rule already has the id ${quote(rule.id)}.`);
    seen.add(rule.id);
    const chosen = verbs.filter((verb) => rule[verb] !== undefined);
    if (chosen.length !== 1)
      problems.error(at, `Rule ${quote(rule.id)} needs exactly one of "allow", "confirm", "deny" and "limit".`);
    const [verb = 'deny'] = chosen;
    const selected = selectTools(rule[verb] ?? [], listed, [...at, verb], problems);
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

function selectTools(
  selection: OneOrMore<string>,
  listed: Listed,
  at: Path,
  problems: Problems,
): Pick<RuleStatement, 'tools' | 'named'> {
  const entries = [selection].flat();
  const tools = entries.flatMap((entry, index) => {
    if (listed.has(entry)) return entry;
    const isGlob = /[*?{[]/.test(entry) && succeeds(() => compileNameGlob(entry));
    const matched = isGlob ? [...listed.keys()].filter(compileNameGlob(entry)) : [];
    if (matched.length === 0) {
      const fault = isGlob ? `The glob ${quote(entry)} matches no tool` : `The tool ${quote(entry)} is not listed`;
      const advice =
        !isGlob && /[ ,]/.test(entry) ? ' Write several as a list: [a, b].' : suggest(entry, [...listed.keys()]);
      problems.error(typeof selection === 'string' ? at : [...at, index], `${fault} under "tools".${advice}`);
    }
    return matched;
  });
  return { tools: [...new Set(tools)].sort(), named: entries.filter((entry) => listed.has(entry)) };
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
