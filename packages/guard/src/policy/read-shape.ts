import * as z from 'zod';
import type { Policy } from './policy.js';
import { quote, suggest, type Path, type Problems } from './problems.js';
import { policyShape } from './shape.js';

const maxDepth = 10;
/** Zod keeps a kilobyte for each mistaken value, so in a policy with more than these it stops at the first. */
const manyValues = 20_000;

const typeNames: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping',
  record: 'a mapping',
};

/** Words that people bring from other policy languages, which no edit distance would lead to ours. */
const synonyms = new Map(
  Object.entries({
    gt: 'above',
    greaterThan: 'above',
    lt: 'below',
    lessThan: 'below',
    gte: 'atLeast',
    min: 'atLeast',
    lte: 'atMost',
    max: 'atMost',
    eq: 'equals',
    is: 'equals',
    oneOf: 'in',
    regex: 'matches',
    pattern: 'matches',
    under: 'within',
    if: 'when',
    except: 'unless',
    name: 'id',
    ask: 'confirm',
    block: 'deny',
    mcpServers: 'servers',
  }),
);

/**
 * Copies a policy that has the right shape. From one that has not, it gives the entries that do, so that they can be
 * checked further and every problem reported at once.
 */
export function readShape(data: unknown, problems: Problems): Policy {
  const context = { reportInput: true, abortEarly: checkText(data, [], problems) > manyValues };
  const result = policyShape.safeParse(data, context);
  for (const issue of result.error?.issues ?? []) if (!problems.isFull) report(issue, [], problems);
  return result.data ?? salvage(context.abortEarly ? {} : data);
}

/** What zod would drop or let through, and the canonical form could not hold. Counts the values. */
function checkText(value: unknown, path: Path, problems: Problems): number {
  if (typeof value === 'string' && !value.isWellFormed())
    problems.error(path, 'This text holds half of a surrogate pair.');
  if (typeof value === 'number' && Number.isInteger(value) && !Number.isSafeInteger(value)) {
    problems.error(path, 'This number is too large to be exact. If it is a name, put it in quotes.');
  }
  if (typeof value !== 'object' || value === null || path.length > maxDepth) return 1;
  let count = 1;
  for (const [key, member] of Object.entries(value)) {
    if (key === '__proto__' || !key.isWellFormed())
      problems.error([...path, key], `${quote(key)} cannot be a key in a policy.`, 'key');
    count += checkText(member, [...path, Array.isArray(value) ? Number(key) : key], problems);
  }
  return count;
}

function report(issue: z.core.$ZodIssue, parent: Path, problems: Problems): void {
  const path = [...parent, ...(issue.path as Path)];
  if (issue.code === 'unrecognized_keys') {
    const known = keysAt(policyShape, path);
    for (const key of issue.keys) {
      const synonym = synonyms.get(key);
      problems.error(
        [...path, key],
        `Unknown key ${quote(key)}.${suggest(synonym && known.includes(synonym) ? synonym : key, known)}`,
        'key',
      );
    }
  } else if (issue.code === 'invalid_union') {
    const expected = issue.errors.map(([first]) =>
      first?.code === 'invalid_type' && first.path.length === 0 ? first.expected : undefined,
    );
    const meant = issue.errors[expected.indexOf(undefined)];
    if (meant) for (const inner of meant) report(inner, path, problems);
    else problems.error(path, wrongType(path, issue.input, expected as string[]));
  } else {
    problems.error(path, describe(issue, path));
  }
}

function describe(issue: z.core.$ZodIssue, path: Path): string {
  const name = nameOf(path);
  switch (issue.code) {
    case 'invalid_type':
      return wrongType(path, issue.input, [issue.expected]);
    case 'invalid_value': {
      if (name === '"version"')
        return `This release reads policies that begin with "version: 1", with no quotes around the number.`;
      const choices = issue.values.map(String);
      if (typeof issue.input === 'string')
        return `${name} cannot be ${quote(issue.input)}.${suggest(issue.input, choices)}`;
      return `${name} ${issue.input === undefined ? 'is missing' : 'must be a word'}. Choose from ${choices.map(quote).join(', ')}.`;
    }
    case 'too_small':
      return `${name} cannot be ${issue.origin === 'number' ? 'negative' : 'empty'}.`;
    case 'too_big':
      return `${name} is too long: the limit is ${issue.maximum}.`;
    default:
      return issue.message;
  }
}

function nameOf(path: Path): string {
  const key = path.findLast((step) => typeof step === 'string');
  if (key === undefined) return 'A policy';
  return typeof path.at(-1) === 'number' ? `An item of ${quote(key)}` : quote(key);
}

function wrongType(path: Path, value: unknown, expected: readonly string[]): string {
  const wanted = expected.map((type) => typeNames[type] ?? type).join(' or ');
  if (value === undefined) return `${nameOf(path)} is missing. It must be ${wanted}.`;
  if (value === null) return `${nameOf(path)} has no value. It must be ${wanted}.`;
  const found =
    typeof value === 'object'
      ? typeNames[Array.isArray(value) ? 'array' : 'object']
      : typeof value === 'string'
        ? `the text ${quote(value)}`
        : typeof value === 'number' || typeof value === 'boolean'
          ? String(value)
          : `a ${typeof value}`;
  return `${nameOf(path)} must be ${wanted}, not ${found ?? ''}.${adviceFor(path, value, expected)}`;
}

function adviceFor(path: Path, value: unknown, expected: readonly string[]): string {
  if (typeof value === 'object') return '';
  if (path.at(-2) === 'when' || path.at(-2) === 'unless' || path.at(-2) === 'trusted')
    return ' Name a test, as in { equals: ... }.';
  if (['per', 'expire', 'timeout'].includes(String(path.at(-1)))) return ' Give a unit, as in 90s, 15m, 24h or 7d.';
  if (expected.includes('number') && typeof value === 'string' && /\d/.test(value))
    return ' Write plain digits, with no quotes, unit or thousands separator.';
  if (expected.includes('array') && !expected.includes('string')) return ' Put it in [square brackets].';
  return expected.includes('string') ? ' Put it in quotes.' : '';
}

function keysAt(shape: z.core.$ZodType | undefined, path: Path): string[] {
  const [step, ...rest] = path;
  if (shape instanceof z.ZodExactOptional) return keysAt(shape.unwrap(), path);
  if (shape instanceof z.ZodUnion) return shape.options.flatMap((option) => keysAt(option, path));
  if (shape instanceof z.ZodArray) return typeof step === 'number' ? keysAt(shape.element, rest) : [];
  if (shape instanceof z.ZodRecord) return keysAt(shape.valueType, rest);
  if (!(shape instanceof z.ZodObject) || typeof step === 'number') return [];
  const members = shape.shape as Readonly<Record<string, z.ZodType>>;
  if (step === undefined) return Object.keys(members);
  return keysAt(Object.hasOwn(members, step) ? members[step] : shape.def.catchall, rest);
}

/** A broken tool keeps its name, and a broken rule its position, so that no problem is reported twice or misplaced. */
function salvage(data: unknown): Policy {
  const { tools, rules, trusted } = policyShape.shape;
  const lenient = z.object({
    tools: z.record(z.string(), tools.valueType.catch({ effect: 'read' })).catch({}),
    rules: z.array(rules.element.catch({ id: '' })).catch([]),
    trusted: z.optional(trusted).catch(undefined),
  });
  return { version: 1, ...lenient.catch({ tools: {}, rules: [] }).parse(data) };
}
