import { _, type CodeKeywordDefinition, type JSONType } from 'ajv';
import { equals } from '@securetoolkit/foundation';
import type { Json } from '../json/json.js';
import type { Node, Schema } from './document.js';

type Keyword = CodeKeywordDefinition & { readonly keyword: string };

/**
 * Replacements for ajv's own keywords. Its deep equality calls a `valueOf` key and trusts a `constructor` key, its
 * `uniqueItems` is quadratic, and its `multipleOf` refuses 19.99 as a multiple of 0.01.
 */
export const replacedKeywords: readonly Keyword[] = [
  keyword('const', [], [], 'must be the one allowed value', (allowed: Json) => (value: Json) => equals(value, allowed)),
  keyword('enum', [], ['array'], 'must be one of the allowed values', isAmong),
  keyword('uniqueItems', ['array'], ['boolean'], 'must not repeat an item', (wanted: boolean) =>
    wanted ? isDistinct : () => true,
  ),
  keyword('multipleOf', ['number'], ['number'], 'must be a multiple of the step in its schema', isMultipleOf),
];

/** ajv's own `contains` keeps an error for every item that does not fit, which for a long list takes gigabytes. */
export function containsKeyword(matches: (schema: Schema, value: Json) => boolean): Keyword {
  const message = 'must hold the right number of items of the kind that its schema asks for';
  return keyword(
    'contains',
    ['array'],
    ['object', 'boolean'],
    message,
    (schema: Schema, { minContains = 1, maxContains = Infinity }) => {
      return (items: readonly Json[]) => {
        const count = items.reduce<number>((sum, item) => sum + Number(matches(schema, item)), 0);
        return count >= Number(minContains) && count <= Number(maxContains);
      };
    },
  );
}

function keyword(
  name: string,
  type: JSONType[],
  schemaType: JSONType[],
  message: string,
  testFor: (setting: never, node: Node) => (value: never) => boolean,
): Keyword {
  return {
    keyword: name,
    type,
    schemaType,
    error: { message },
    code: (context) =>
      context.pass(
        _`${context.gen.scopeValue('keyword', { ref: testFor(context.schema as never, context.parentSchema) })}(${context.data})`,
      ),
  };
}

function isAmong(allowed: readonly Json[]): (value: Json) => boolean {
  const scalars = new Set(allowed);
  const containers = allowed.filter((item) => typeof item === 'object');
  return (value) => scalars.has(value) || containers.some((item) => equals(value, item));
}

/** Sorts rather than hashes, since a sender can choose values whose hashes collide. Equal items have their keys in one order. */
function isDistinct(items: readonly Json[]): boolean {
  const sorted: ArrayLike<unknown> = items.every((item) => typeof item === 'number')
    ? new Float64Array(items).sort()
    : items.map((item) => JSON.stringify(item)).sort();
  for (let index = 1; index < sorted.length; index++) if (sorted[index] === sorted[index - 1]) return false;
  return true;
}

/** Divides the decimal numbers that were written, not their binary approximations. */
function isMultipleOf(step: number): (value: number) => boolean {
  if (step <= 0) throw new Error('multipleOf must be above 0');
  const [stepDigits, stepExponent] = decimal(step);
  return (value) => {
    if (Number.isSafeInteger(value) && Number.isSafeInteger(step)) return value % step === 0;
    const [digits, exponent] = decimal(value);
    const shift = 10n ** BigInt(Math.abs(exponent - stepExponent));
    return (exponent >= stepExponent ? (digits * shift) % stepDigits : digits % (stepDigits * shift)) === 0n;
  };
}

function decimal(value: number): [digits: bigint, exponent: number] {
  const [mantissa = '', exponent = ''] = Math.abs(value).toExponential().split('e');
  const digits = mantissa.replace('.', '');
  return [BigInt(digits), Number(exponent) - digits.length + 1];
}
