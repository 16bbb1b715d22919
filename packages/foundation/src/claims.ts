import { equals, isPlain } from './equality.js';
import { fail, refuse, type FailureField } from './failure.js';

/** A claim before it is checked: its keys are known, its values are not. */
export type Unchecked<Claim> = { readonly [Key in Claim extends unknown ? keyof Claim : never]: unknown };

const none: readonly never[] = Object.freeze([]);

/**
 * Makes the reader of one claim shape, which refuses anything but a plain record with known keys. Destructure what it
 * returns at once: a getter may answer differently the second time.
 */
export function claimReader<Claim>(
  field: FailureField,
  keys: readonly (keyof Unchecked<Claim> & string)[],
): (claim: unknown) => Unchecked<Claim> {
  const known = new Set<string>(keys);
  return (claim) => {
    if (typeof claim !== 'object' || claim === null || !isPlain(claim)) refuse(claim, field, 'malformed');
    let position = 0;
    // Most claims list their keys in the declared order, which spares the look-up.
    for (const key in claim) if (key !== keys[position++] && !known.has(key)) fail('unknownField', field);
    return claim as Unchecked<Claim>;
  };
}

/** Reads one word of a closed set. */
export function readChoice<Choice>(value: unknown, choices: readonly Choice[], field: FailureField): Choice {
  return choices.includes(value as Choice) ? (value as Choice) : refuse(value, field, 'unknownValue');
}

/** Reads one of the versions that a package supports. */
export function readVersion<Version>(value: unknown, versions: readonly Version[]): Version {
  if (!versions.includes(value as Version)) fail(value === undefined ? 'missing' : 'unsupportedVersion', 'version');
  return value as Version;
}

/** Reads a whole number from 1 to `limit`. */
export function readPositive(value: unknown, field: FailureField, limit = Number.MAX_SAFE_INTEGER): number {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < 1) refuse(value, field, 'malformed');
  return value > limit ? fail('limitExceeded', field, limit) : value;
}

/** Accepts only a value that came from the validator behind `is`. */
export function readSealed<T>(value: unknown, is: (value: unknown) => value is T, field: FailureField): T {
  return is(value) ? value : refuse(value, field, 'notSealed');
}

function copyList<Item>(value: unknown, limit: number, field: FailureField, read: ItemReader<Item>): Item[] {
  if (!Array.isArray(value)) refuse(value, field, 'malformed');
  const { length } = value;
  if (length > limit) fail('limitExceeded', field, limit);
  const items = new Array<Item>(length);
  for (let index = 0; index < length; index++) items[index] = read(value[index], field);
  return items;
}

export type ItemReader<Item> = (item: unknown, field: FailureField) => Item;

/** Copies a list in its order, checking its length before any item is read. */
export function readList<Item>(
  value: unknown,
  limit: number,
  field: FailureField,
  read: ItemReader<Item>,
): readonly Item[] {
  const items = copyList(value, limit, field, read);
  return items.length === 0 ? none : Object.freeze(items);
}

/** Copies a list into ASCII order of `keyOf`, refusing two items with one key. */
export function readSet<Item>(
  value: unknown,
  limit: number,
  field: FailureField,
  read: ItemReader<Item>,
  keyOf: (item: Item) => string = String,
): readonly Item[] {
  const items = copyList(value, limit, field, read);
  if (items.length === 0) return none;
  if (!ascends(items, keyOf)) {
    items.sort((left, right) => (keyOf(left) < keyOf(right) ? -1 : 1));
    if (!ascends(items, keyOf)) fail('duplicate', field);
  }
  return Object.freeze(items);
}

function ascends<Item>(items: readonly Item[], keyOf: (item: Item) => string): boolean {
  for (let index = 1; index < items.length; index++) {
    if (keyOf(items[index - 1] as Item) >= keyOf(items[index] as Item)) return false;
  }
  return true;
}

/** Refuses with `mismatch` unless the two values are structurally equal. */
export function requireEqual(actual: unknown, expected: unknown, field: FailureField): void {
  if (!equals(actual, expected)) fail('mismatch', field);
}
