import { schemaProblem } from '@securetoolkit/requests';
import { isFields } from '../wire/verbatim.js';

type Test = (value: unknown, depth: number) => boolean;

const typeNames: readonly unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
const maxPlainDepth = 16;
const maxRemembered = 2000;

const isText: Test = (value) => typeof value === 'string';
const isNumber: Test = (value) => typeof value === 'number';
const listOf =
  (test: Test): Test =>
  (value, depth) =>
    Array.isArray(value) && value.length > 0 && value.every((item) => test(item, depth));
const each = (names: string, test: Test): [string, Test][] => names.split(' ').map((name) => [name, test]);

const plainKeywords = new Map<string, Test>([
  ['type', (value) => [value].flat().every((name) => typeNames.includes(name))],
  ['properties', (value, depth) => isFields(value) && Object.values(value).every((member) => isPlain(member, depth))],
  ['required', (value) => Array.isArray(value) && value.every(isText)],
  ['enum', listOf(() => true)],
  ...each('default const examples', () => true),
  ...each('$schema title description format', isText),
  ...each('minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems', isNumber),
  ...each('items additionalProperties propertyNames', isPlain),
  ...each('anyOf oneOf', listOf(isPlain)),
]);

const problems = new Map<string, string | undefined>();

/** Why a schema cannot be used. Compiling hundreds would slow the start, so one that is plainly sound is spared it. */
export function problemIn(schema: unknown): string | undefined {
  if (isPlain(schema, 0)) return undefined;
  const text = JSON.stringify(schema);
  if (problems.size >= maxRemembered) problems.clear();
  if (!problems.has(text)) problems.set(text, schemaProblem(schema));
  return problems.get(text);
}

function isPlain(schema: unknown, depth: number): boolean {
  if (typeof schema === 'boolean') return true;
  return (
    isFields(schema) &&
    depth < maxPlainDepth &&
    Object.entries(schema).every(([key, value]) => plainKeywords.get(key)?.(value, depth + 1))
  );
}
