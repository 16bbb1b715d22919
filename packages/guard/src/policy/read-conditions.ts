import { assurances } from '@securetoolkit/attestations';
import { compileCondition, policyLimits, type Condition, type Scalar } from '@securetoolkit/policy';
import { maxFieldPathLength, parseFieldPath } from '@securetoolkit/requests';
import { readFolder } from './folders.js';
import type { Conditions } from './policy.js';
import { nearest, quote, suggest, type Path, type Problems } from './problems.js';
import { sortedBy, type FieldCondition, type NamedField } from './statement.js';

export const contextKeys: readonly string[] = ['$user', '$tenant', '$assurance', '$influenced'];
export const numberTests = ['above', 'below', 'atLeast', 'atMost'] as const;
export const textTests = ['glob', 'matches', 'within', 'host', 'domain'] as const;

const syntaxAdvice = {
  glob: 'is not a valid glob. Close each { and [, or put \\ before it.',
  matches:
    'is not a valid pattern, or repeats too much. Patterns are RE2, which has no lookaround or backreferences; for wildcards use "glob".',
  host: 'is not a host. Write a name such as example.com, *.example.com or localhost:3000, with no scheme or path.',
  domain: 'is not a mail domain. Write a name such as example.com or *.example.com, with no @.',
};

/** What other tools give a meaning to. Here it would be plain text, and the test would silently never hold. */
const foreignSyntax: readonly (readonly [keyof Condition, RegExp, string])[] = [
  ['glob', /^!/, 'starts with !, but a glob cannot be negated. Use "unless", or \\! for the character.'],
  ['glob', /(?<!\\)[@+!?*]\(|(?<!\\)\(.*\|.*\)/, 'has a group. Write {a,b} for a choice, or \\( for the character.'],
  ['glob', /(?<!\\)\{\w+\.\.\w+\}|\[\[:\w+:\]/, 'has a range or class that globs lack. Write [0-9] or {a,b}.'],
  [
    'matches',
    /^\/(?:\^.*\/|.*\$\/|.+\/[gimsu]{1,3})$/,
    'is written between slashes. Leave them out and start with (?i) to ignore case, or write \\/ for a real slash.',
  ],
];

/** The values that `equals` and `in` name. */
export function literalsOf({ equals, in: members = [] }: Condition): readonly Scalar[] {
  return equals === undefined ? members : [equals, ...members];
}

export function mentionsNames(condition: Condition): boolean {
  return literalsOf(condition).some((literal) => literal === '$user' || literal === '$tenant');
}

export function mapLiterals(condition: Condition, change: (literal: Scalar) => Scalar): Condition {
  const { equals, in: members } = condition;
  return {
    ...condition,
    ...(equals !== undefined && { equals: change(equals) }),
    ...(members && { in: members.map(change) }),
  };
}

export function readField(name: string, at: Path, problems: Problems): NamedField {
  if (name.length > maxFieldPathLength)
    problems.error(at, `A field path can have at most ${maxFieldPathLength} characters.`, 'key');
  else if (!succeeds(() => parseFieldPath(name)))
    problems.error(at, `${quote(name)} is not a field path. Join names with dots, as in items.owner.`, 'key');
  else if (/\[(?:\d*|\*)\]|(?:^|\.)\*(?:$|\.)/.test(name))
    problems.error(at, `${quote(name)} needs no index or *: a path passes through lists, as in items.owner.`, 'key');
  else return { name, at };
  return { name: '.', at };
}

export function readConditions(written: Conditions | undefined, at: Path, problems: Problems): FieldCondition[] {
  const entries = Object.entries(written ?? {});
  if (written && entries.length === 0)
    problems.error(at, `"${String(at.at(-1))}" is empty. Give it a condition, or remove it.`, 'key');
  if (entries.length > policyLimits.clauses)
    problems.error(at, `There can be at most ${policyLimits.clauses} conditions here.`, 'key');
  const fields = entries.map(([name, given]) => {
    const condition = readCondition(typeof given === 'boolean' ? { equals: given } : given, [...at, name], problems);
    const field = { ...readField(name, [...at, name], problems), condition };
    if (name.startsWith('$')) checkContext(field, problems);
    return field;
  });
  return sortedBy('name', fields);
}

export function readCondition(written: Condition, at: Path, problems: Problems): Condition {
  if (Object.keys(written).every((key) => key === 'optional'))
    problems.error(at, 'This condition has no test. Add one, such as "equals" or "within".', 'key');
  const tested = (key: keyof Condition): boolean => written[key] !== undefined;
  if (numberTests.some(tested) && textTests.some(tested))
    problems.error(at, 'No value is both a number and text, so this can never hold.', 'key');
  if (tested('host') && tested('domain'))
    problems.error(at, 'No value is both a URL and an email address, so this can never hold.', 'key');
  checkRange(written, at, problems);
  for (const key of ['equals', 'in', ...textTests] as const) {
    const operands = [written[key] ?? []].flat();
    for (const [index, operand] of operands.entries()) {
      if (typeof operand === 'string')
        checkOperand(key, operand, Array.isArray(written[key]) ? [...at, key, index] : [...at, key], problems);
    }
  }
  if (written.within === undefined) return written;
  return {
    ...written,
    within: [written.within].flat().map((folder) => readFolder(folder, [...at, 'within'], problems)),
  };
}

function checkOperand(key: keyof Condition, operand: string, at: Path, problems: Problems): void {
  const foreign = foreignSyntax.find(([test, syntax]) => test === key && syntax.test(operand));
  if (key !== 'matches' && /\$\{\w+(?::-.*)?\}/.test(operand)) {
    problems.error(at, `${quote(operand)} holds a variable, and those are expanded only under "servers".`);
  } else if (key === 'equals' || key === 'in') {
    const meant = operand.startsWith('$') ? nearest(operand, ['$user', '$tenant'], 1) : undefined;
    if (meant !== undefined && meant !== operand)
      problems.error(at, `${quote(operand)} stands for nothing. Did you mean ${quote(meant)}?`);
  } else if (/\$(?:user|tenant)\b/.test(operand)) {
    problems.error(at, `$user and $tenant can stand only for a whole value, under "equals" or "in".`);
  } else if (foreign) {
    problems.error(at, `${quote(operand)} ${foreign[2]}`);
  } else if (key in syntaxAdvice && !succeeds(() => compileCondition({ [key]: operand }))) {
    problems.error(at, `${quote(operand)} ${syntaxAdvice[key as keyof typeof syntaxAdvice]}`);
  } else if (key === 'matches' && /^\/.+\/$/.test(operand)) {
    problems.warn(at, `${quote(operand)} needs both slashes in the text. If that is meant, start it with \\/.`);
  }
}

function checkRange(
  { above = -Infinity, below = Infinity, atLeast = -Infinity, atMost = Infinity }: Condition,
  at: Path,
  problems: Problems,
): void {
  if (above >= Math.min(below, atMost) || atLeast >= below || atLeast > atMost) {
    problems.error(at, 'No number is in this range. Tests are joined by and; for either end, write two rules.', 'key');
  }
}

function checkContext({ name, at, condition }: FieldCondition, problems: Problems): void {
  if (!contextKeys.includes(name)) {
    // Some tools do have arguments such as $filter.
    if (nearest(name, contextKeys))
      problems.error(at, `${quote(name)} stands for nothing.${suggest(name, contextKeys)}`, 'key');
    return;
  }
  const tests = { $influenced: ['equals'], $assurance: ['equals', 'in'] }[name] ?? [
    'equals',
    'in',
    'glob',
    'matches',
    'domain',
  ];
  for (const key of Object.keys(condition)) {
    if (!tests.includes(key))
      problems.error(
        [...at, key],
        `${name} cannot be tested with "${key}". Choose from ${tests.map(quote).join(', ')}.`,
        'key',
      );
  }
  for (const literal of literalsOf(condition)) {
    if (name === '$influenced') {
      if (typeof literal !== 'boolean') problems.error(at, '$influenced is true or false.');
    } else if (typeof literal !== 'string') {
      problems.error(at, `${name} is text. Put ${String(literal)} in quotes.`);
    } else if (name === '$assurance' && !(assurances as readonly string[]).includes(literal)) {
      problems.error(at, `$assurance is never ${quote(literal)}.${suggest(literal, assurances)}`);
    }
  }
}

export function succeeds(action: () => unknown): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
