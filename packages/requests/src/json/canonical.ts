import { failWith, Refusal } from '../refusal.js';
import { CheckedCopy, type Source } from './checked-copy.js';
import { isList, type Json } from './json.js';
import { requireFittingText } from './limits.js';
import { parseText } from './text.js';

/** A checked, deeply frozen JSON value, and its RFC 8785 text. */
export interface CanonicalJson {
  readonly value: Json;
  readonly text: string;
}

/** Throws to refuse a value. It runs before the value's lists are frozen, and must not change them. */
type Check = (value: Json) => void;

export function canonicalOfValue(value: unknown, source: Exclude<Source, 'parsed'>, check?: Check): CanonicalJson {
  const copy = new CheckedCopy(source);
  return finish(copy, copy.of(value, 0), check);
}

export function canonicalOfText(text: string, check: Check): CanonicalJson {
  const parsed = parseText(text);
  const copy = new CheckedCopy('parsed');
  const value = copy.of(parsed.value, 0);
  if (copy.keyCount !== parsed.keyCount) throw new Refusal('duplicateKey', 'must not repeat a key in one object');
  return finish(copy, value, check);
}

function finish(copy: CheckedCopy, value: Json, check: Check | undefined): CanonicalJson {
  // RFC 8785 takes its strings and numbers from `JSON.stringify`, so only the order of keys can differ.
  const text = copy.hasIndexKeys ? writeSorted(value) : JSON.stringify(value);
  requireFittingText(text);
  check?.(value);
  copy.freezeLists();
  return { value, text };
}

function writeSorted(value: Json): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (isList(value)) return `[${value.map(writeSorted).join(',')}]`;
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${writeSorted(value[key] as Json)}`);
  // Joining gives flat text. Concatenating would keep a tree of pieces for every small object.
  return ['{', members.join(','), '}'].join('');
}

/**
 * The RFC 8785 text of a JSON value. It refuses what arguments are refused for (a non-JSON value, a lone surrogate, too
 * many bytes or levels), but takes any finite number, since real schemas state the bounds of 64-bit integers.
 */
export function canonicalize(value: unknown): string {
  try {
    return canonicalOfValue(value, 'document').text;
  } catch (error) {
    return failWith(error, 'json');
  }
}
