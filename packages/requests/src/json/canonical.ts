import { failWith, Refusal } from '../refusal.js';
import { CheckedCopy, type Source } from './checked-copy.js';
import { isList, type Json } from './json.js';
import { maxJsonBytes, requireFittingText } from './limits.js';
import { parseText } from './text.js';

/** A checked, deeply frozen JSON value, whose RFC 8785 text is written when first needed. */
export class CanonicalJson {
  readonly value: Json;
  readonly #inOrder: boolean;
  #text: string | undefined;

  private constructor(source: unknown, copy: CheckedCopy) {
    this.value = copy.of(source, 0);
    this.#inOrder = !copy.hasIndexKeys;
    if (copy.size * CheckedCopy.maxExpansion > maxJsonBytes) requireFittingText(this.text);
  }

  static ofValue(value: unknown, source: Exclude<Source, 'parsed'>): CanonicalJson {
    return new CanonicalJson(value, new CheckedCopy(source));
  }

  static ofText(text: string): CanonicalJson {
    const { value, keyCount } = parseText(text);
    const copy = new CheckedCopy('parsed');
    const json = new CanonicalJson(value, copy);
    if (copy.keyCount !== keyCount) throw new Refusal('duplicateKey', 'must not repeat a key in one object');
    return json;
  }

  /** RFC 8785 takes its strings and numbers from `JSON.stringify`, so only the order of keys can differ. */
  get text(): string {
    return (this.#text ??= this.#inOrder ? JSON.stringify(this.value) : writeSorted(this.value));
  }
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
    return CanonicalJson.ofValue(value, 'document').text;
  } catch (error) {
    return failWith(error, 'json');
  }
}
