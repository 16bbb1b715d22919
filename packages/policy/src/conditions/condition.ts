import { claimReader, fail, readChoice, readList } from '@securetoolkit/foundation';
import { policyLimits } from '../limits.js';

export type Scalar = string | number | boolean;

/** Tests of one value, joined by and. A test that takes a list holds if any of its entries does. */
export interface Condition {
  readonly equals?: Scalar;
  readonly in?: readonly Scalar[];
  readonly above?: number;
  readonly below?: number;
  readonly atLeast?: number;
  readonly atMost?: number;
  /** The whole text fits: `*` and `?` within a segment, `**` across segments, `{a,b}` and `[a-z]`. */
  readonly glob?: string | readonly string[];
  /** An RE2 pattern is found in the text. Anchor it with `^` and `$` to test the whole. */
  readonly matches?: string;
  /** The path, as the host resolved it, is this absolute folder or lies below it. */
  readonly within?: string | readonly string[];
  /** The URL has this host. `*.example.com` is every host below that one; without a port, any port will do. */
  readonly host?: string | readonly string[];
  /** The email address has this domain, written as for `host`. */
  readonly domain?: string | readonly string[];
  /**
   * Has `glob` and `matches` test where a path leads, as the host resolved it. One that it did not resolve is in doubt,
   * except that `pathOrText` then tests a plain relative name or a web URL as it stands.
   */
  readonly as?: 'path' | 'pathOrText';
  /** Absence, `null` and an empty list are no doubt: they neither hold back an allow nor set off a deny. */
  readonly optional?: boolean;
}

function readScalar(value: unknown): Scalar {
  return typeof value === 'string' || typeof value === 'boolean' ? value : readNumber(value);
}

function readNumber(value: unknown): number {
  return typeof value === 'number' && Number.isFinite(value) ? value : fail('malformed', 'condition');
}

export function readText(value: unknown): string {
  if (typeof value !== 'string') fail('malformed', 'condition');
  if (value === '') fail('empty', 'condition');
  return value.length > policyLimits.pattern ? fail('limitExceeded', 'condition', policyLimits.pattern) : value;
}

function readOperands<Item>(value: unknown, read: (item: unknown) => Item): readonly Item[] {
  const items = readList(value, policyLimits.operands, 'condition', read);
  return items.length === 0 ? fail('empty', 'condition') : items;
}

function readTexts(value: unknown): string | readonly string[] {
  return Array.isArray(value) ? readOperands(value, readText) : readText(value);
}

const operandReaders: { readonly [Key in keyof Condition]-?: (operand: unknown) => Condition[Key] } = {
  equals: readScalar,
  in: (operand) => readOperands(operand, readScalar),
  above: readNumber,
  below: readNumber,
  atLeast: readNumber,
  atMost: readNumber,
  glob: readTexts,
  matches: readText,
  within: readTexts,
  host: readTexts,
  domain: readTexts,
  as: (operand) => readChoice(operand, ['path', 'pathOrText'] as const, 'condition'),
  optional: (operand) => readChoice(operand, [true, false], 'condition'),
};

const keys = Object.keys(operandReaders) as (keyof Condition)[];
const readConditionClaim = claimReader<Condition>('condition', keys);

/** Copies a condition that holds at least one test. */
export function readCondition(claim: unknown): Condition {
  const written = readConditionClaim(claim);
  const condition: Record<string, unknown> = {};
  // A key whose operand is `undefined` is refused, not skipped: dropping a test would widen an allow.
  for (const key of keys) if (Object.hasOwn(written, key)) condition[key] = operandReaders[key](written[key]);
  if (Object.keys(condition).every((key) => key === 'optional' || key === 'as')) fail('empty', 'condition');
  return Object.freeze(condition);
}
