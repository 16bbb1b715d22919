import { ProtocolFailure } from '@securetoolkit/foundation';
import type { Condition } from '@securetoolkit/policy';
import { declaredNames, parseFieldPath, typesAt } from '@securetoolkit/requests';
import { nearest, quote, suggest, type Problems } from './problems.js';
import { contextKeys, literalsOf, numberTests, textTests } from './read-conditions.js';
import { parsedKinds } from './read-tools.js';
import type { RegisteredTool } from './register.js';
import type { FieldCondition, NamedField, RuleStatement, Statement } from './statement.js';

/** What a tool's schema says of one argument. */
interface Argument {
  /** As `typeof` names them. None means that there is no such argument. */
  readonly types: readonly string[];
  /** Where the schema does not declare the name: a sentence about those that it does, and whether one of them is near. */
  readonly undeclared?: { readonly advice: string; readonly nearMiss: boolean };
}

type LookUp = (tool: string, name: string) => Argument | undefined;

const typeNames: Readonly<Record<string, string>> = { string: 'text', number: 'a number', boolean: 'true or false' };

/** Finds the rules, targets and trusted values that the tools' schemas show could never work. */
export function checkArguments(
  statement: Statement,
  tools: ReadonlyMap<string, RegisteredTool>,
  problems: Problems,
): void {
  const known = new Map<string, Argument | undefined>();
  const lookUp: LookUp = (tool, name) => {
    const key = `${tool} ${name}`;
    const schema = tools.get(tool)?.definition.inputSchema;
    if (schema && !known.has(key)) known.set(key, describeArgument(schema, name));
    return known.get(key);
  };

  const typesOfKind = new Map<string, Set<string>>();
  for (const { name: tool, targets, content, resources } of statement.tools) {
    for (const field of [...targets, ...content, ...resources]) checkExists(field, [tool], [tool], lookUp, problems);
    for (const { name, kind, at } of targets) {
      const types = lookUp(tool, name)?.types ?? [];
      typesOfKind.set(kind, new Set([...(typesOfKind.get(kind) ?? []), ...types]));
      const usable = parsedKinds.includes(kind) ? ['string'] : Object.keys(typeNames);
      if (types.length > 0 && !usable.some((type) => types.includes(type))) {
        problems.error(
          at,
          `${quote(name)} of ${quote(tool)} is ${show(types)}, so it cannot be a target of the kind ${quote(kind)}.`,
          'key',
        );
      }
    }
  }
  for (const field of statement.trusted)
    checkTypes(field, `A target of the kind ${quote(field.name)}`, [...(typesOfKind.get(field.name) ?? [])], problems);
  for (const rule of statement.rules) checkRule(rule, lookUp, problems);
}

function checkRule({ tools, named, when, unless, limit }: RuleStatement, lookUp: LookUp, problems: Problems): void {
  for (const field of [...when, ...unless]) {
    if (contextKeys.includes(field.name) || problems.isFaulty(field.at)) continue;
    checkExists(field, tools, field.condition.optional ? undefined : named, lookUp, problems);
    for (const tool of tools)
      checkTypes(field, `${quote(field.name)} of ${quote(tool)}`, lookUp(tool, field.name)?.types ?? [], problems);
  }
  const sum = limit?.sum;
  if (!sum || problems.isFaulty(sum.at)) return;
  checkExists(sum, tools, tools, lookUp, problems);
  for (const tool of tools) {
    const types = lookUp(tool, sum.name)?.types ?? [];
    if (types.length > 0 && !types.includes('number'))
      problems.error(sum.at, `"sum" adds numbers, but ${quote(sum.name)} of ${quote(tool)} is ${show(types)}.`);
  }
}

/** Some tool must have the argument, and each of `required` must. Without `required`, the others may lack it. */
function checkExists(
  { name, at }: NamedField,
  tools: readonly string[],
  required: readonly string[] | undefined,
  lookUp: LookUp,
  problems: Problems,
): void {
  const lacking = tools.filter((tool) => lookUp(tool, name)?.types.length === 0);
  const closest = lacking.find((tool) => lookUp(tool, name)?.undeclared?.nearMiss);
  const inNone =
    lacking.length === tools.length || (closest !== undefined && tools.every((tool) => lookUp(tool, name)?.undeclared));
  const part = at.at(-1) === name ? 'key' : 'value';
  const faulty = lacking.filter((tool) => required?.includes(tool));

  const [first = inNone ? (closest ?? lacking[0]) : undefined] = faulty;
  if (first !== undefined) {
    const others = inNone ? '' : ' Other tools of this rule have it, so give this one a rule of its own.';
    problems.error(
      at,
      `The tool ${quote(first)} has no argument ${quote(name)}.${lookUp(first, name)?.undeclared?.advice ?? ''}${others}`,
      part,
    );
  } else if (required && lacking[0] !== undefined) {
    const more = lacking.length > 1 ? ` and ${lacking.length - 1} more` : '';
    problems.warn(
      at,
      `${quote(name)} is no argument of ${quote(lacking[0])}${more}, where this condition is always in doubt.`,
    );
  }
}

function checkTypes(
  { condition, at }: FieldCondition,
  subject: string,
  types: readonly string[],
  problems: Problems,
): void {
  if (types.length === 0) return;
  const require = (keys: readonly (keyof Condition)[], type: string): void => {
    for (const key of types.includes(type) ? [] : keys.filter((test) => test in condition)) {
      problems.error([...at, key], `"${key}" tests ${show([type])}, but ${subject} is ${show(types)}.`, 'key');
    }
  };
  require(numberTests, 'number');
  require(textTests, 'string');
  const misfit = literalsOf(condition).find((literal) => !types.includes(typeof literal));
  if (misfit === undefined) return;
  const advice = types.includes('string') ? ' Put it in quotes.' : '';
  const shown = typeof misfit === 'string' ? `the text ${quote(misfit)}` : String(misfit);
  problems.error(
    [...at, misfit === condition.equals ? 'equals' : 'in'],
    `${subject} is ${show(types)}, so it never equals ${shown}.${advice}`,
  );
}

function show(types: readonly string[]): string {
  const shown = types.filter((type) => type !== 'null' || types.length === 1);
  return shown.map((type) => typeNames[type] ?? (type === 'object' ? 'an object' : type)).join(' or ');
}

function describeArgument(schema: object, name: string): Argument | undefined {
  try {
    const path = parseFieldPath(name);
    const types = typesAt(schema, path);
    // Only a name that the schema leaves open can be anything, so a narrower type shows that it is declared.
    if (types.length > 0 && !(types.includes('object') && types.includes('string'))) return { types };
    for (const [depth, key] of path.entries()) {
      const names = declaredNames(schema, path.slice(0, depth));
      if (names.includes(key)) continue;
      const nearMiss = nearest(key, names, Math.min(2, Math.floor(key.length / 2))) !== undefined;
      // A schema that admits other keys is no reason to let a near miss through.
      return { types: nearMiss ? [] : types, undeclared: { advice: suggest(key, names), nearMiss } };
    }
    return { types };
  } catch (error) {
    // An unusable schema is reported for its tool, and refuses every call.
    if (error instanceof ProtocolFailure) return undefined;
    throw error;
  }
}
