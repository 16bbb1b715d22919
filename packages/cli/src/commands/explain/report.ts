import {
  checkPolicy,
  visible,
  type Explanation,
  type Place,
  type Policy,
  type RuleVerdict,
  type TracedValue,
} from '@securetoolkit/guard';
import { colours } from '../../terminal.js';

const outcomes = {
  allow: `${colours.green(colours.bold('allow'))}: the call would run.`,
  confirm: `${colours.yellow(colours.bold('confirm'))}: the call would run once you approve it.`,
  deny: `${colours.red(colours.bold('deny'))}: the call would not run.`,
};
const verdicts = { yes: 'applies', 'in-doubt': 'applies, by doubt', no: 'does not apply' };
const origins = {
  user: 'trusted: the user named it',
  tool: 'trusted: a tool vouched for it',
  policy: 'trusted by the policy',
  choice: 'trusted for the session',
  unknown: 'not trusted',
};
const longestValue = 200;

export function explanationLines(policy: Policy, tool: string, explanation: Explanation): string[] {
  const { outcome, reasons } = explanation;
  const lineOf = ({ place }: RuleVerdict): number => place?.line ?? Number.MAX_SAFE_INTEGER;
  const rules = explanation.rules.toSorted((one, other) => lineOf(one) - lineOf(other));
  const stated = Object.hasOwn(policy.tools, tool) ? policy.tools[tool] : undefined;
  const facts = stated
    ? `effect: ${stated.effect}${stated.ask ? ', ask: never' : ''}  ${colours.dim(at(policy.source?.locate(['tools', tool])))}`
    : whyUnknown(policy, tool);
  const painted = (row: string, index: number): string => (rules[index]?.applies === 'no' ? colours.dim(row) : row);
  return [
    `${colours.bold(visible(tool))}  ${facts}`,
    ...section('Rules', aligned(rules.map(ruleCells)).map(painted)),
    ...section('Origins', aligned(explanation.origins.map(originCells))),
    '',
    outcomes[outcome],
    ...reasons.map(({ text }) => `  ${visible(text)}`),
  ];
}

/** In the words that a rule naming the tool would get, which offer the nearest name. */
function whyUnknown({ tools }: Policy, tool: string): string {
  const [problem] = checkPolicy({ version: 1, tools, rules: [{ id: 'explain', allow: tool }] }).errors;
  return problem?.message ?? 'It is not listed under "tools".';
}

function ruleCells({ id, effect, place, applies, arguments: names }: RuleVerdict): string[] {
  const verdict = `${verdicts[applies]}${names.length > 0 ? ` (${visible(names.join(', '))})` : ''}`;
  return [effect, visible(id), verdict, place ? at(place) : 'built in'];
}

function originCells({ argument, role, kind = '', value, resolved, origin }: TracedValue): string[] {
  if (role === 'unlisted') return [visible(argument), 'neither a target nor content', '', origins.unknown];
  const text = resolved ?? (typeof value === 'string' ? value : JSON.stringify(value));
  const shown = text.length > longestValue ? `${text.slice(0, longestValue)}...` : text;
  return [visible(argument), `${visible(kind)} ${role}`, visible(shown), origins[origin.from]];
}

function at(place: Place | undefined): string {
  return place ? `${visible(place.file)}:${place.line}` : '';
}

function section(title: string, rows: readonly string[]): string[] {
  return rows.length === 0 ? [] : ['', title, ...rows.map((row) => `  ${row}`)];
}

function aligned(rows: readonly string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
