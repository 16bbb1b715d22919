import type { Arguments } from './operations.js';

export type Expression = null | boolean | number | string | readonly Expression[] | Expressions;
export interface Expressions {
  readonly [key: string]: Expression;
}

/** What gives meaning to an expression's references and calls. */
export interface Surroundings {
  lookUp(reference: string): unknown;
  call(operation: string, args: Arguments, call: Expressions): unknown;
}

export function isReference(expression: Expression | undefined): expression is `${'@' | '~'}${string}` {
  return typeof expression === 'string' && /^[@~][a-z]/i.test(expression);
}

export function isList(expression: Expression | undefined): expression is readonly Expression[] {
  return Array.isArray(expression);
}

export function isRecord(expression: Expression | undefined): expression is Expressions {
  return typeof expression === 'object' && expression !== null && !isList(expression);
}

/** `index` is what `#` stands for, inside a `$range`. */
export function evaluate(expression: Expression, surroundings: Surroundings, index?: number): unknown {
  if (expression === '$absent') return undefined;
  if (isReference(expression)) return surroundings.lookUp(expression);
  if (typeof expression === 'string' && index !== undefined) return expression.replaceAll('#', String(index));
  if (isList(expression)) return expression.flatMap((item) => evaluateItem(item, surroundings, index));
  if (!isRecord(expression)) return expression;

  const { $call, $from = [], $text, ...written } = expression;
  if (isList($text)) return $text.map(textOf).join('');
  const entries = new Map([$from].flat().flatMap((source) => Object.entries(evaluate(source, surroundings) as object)));
  for (const [key, member] of Object.entries(written)) entries.set(key, evaluate(member, surroundings, index));
  const record = Object.fromEntries([...entries].filter(([, value]) => value !== undefined)) as Arguments;
  return typeof $call === 'string' ? surroundings.call($call, record, expression) : record;
}

function evaluateItem(item: Expression, surroundings: Surroundings, index: number | undefined): unknown[] {
  if (!isRecord(item) || typeof item.$range !== 'number') return [evaluate(item, surroundings, index)];
  const { $range: length, each = null } = item;
  if (!JSON.stringify(each).includes('#')) return new Array<unknown>(length).fill(evaluate(each, surroundings));
  return Array.from({ length }, (_, position) => evaluate(each, surroundings, position + 1));
}

function textOf(part: Expression): string {
  const [text, times] = (isList(part) ? part : [part, 1]) as [string, number];
  return text.repeat(times);
}

/** A copy with `value` at `path`. A path that passes through a reference overrides fields of what it refers to. */
export function replaceAt(expression: Expression | undefined, path: readonly string[], value: Expression): Expression {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  if (isList(expression)) return Object.assign([...expression], { [key]: replaceAt(expression[+key], rest, value) });
  if (isRecord(expression)) return { ...expression, [key]: replaceAt(expression[key], rest, value) };
  if (isReference(expression)) return replaceAt({ $from: expression }, path, value);
  throw new Error(`There is nothing in which to set ${path.join('.')}.`);
}

/** Every scalar of an expression, references included, with its dotted path below `path`. */
export function leavesOf(expression: Expression, path: string): [path: string, leaf: Expression][] {
  if (typeof expression !== 'object' || expression === null) return [[path, expression]];
  return Object.entries(expression).flatMap(([key, member]) => leavesOf(member, `${path}.${key}`));
}

/** Follows keys and list positions. A key that is not there is a mistake in the vector, not an absent value. */
export function follow(value: unknown, path: readonly string[]): unknown {
  return path.reduce((holder, key) => {
    if (typeof holder !== 'object' || holder === null || !Object.hasOwn(holder, key))
      throw new Error(`There is no field ${key} on the path ${path.join('.')}.`);
    return holder[key as keyof object];
  }, value);
}
