import { Refusal, under } from '../refusal.js';
import { setMember, type Json } from './json.js';
import { maxJsonBytes, maxJsonDepth, requireFewEnough, tooDeep, tooLarge, unsafeInteger } from './limits.js';

/**
 * What is being copied. A `document`, such as a schema, may hold any finite number. What was `parsed` here is nobody
 * else's, so its parts can be kept rather than copied.
 */
export type Source = 'arguments' | 'parsed' | 'document';

/** What objects with the same keys have in common, worked out once for a whole list of records. */
interface Layout {
  readonly keys: readonly string[];
  readonly sorted: readonly string[];
  readonly isSorted: boolean;
  /** Whether a key is also one of every object, and so cannot simply be assigned. */
  readonly hasInherited: boolean;
  readonly size: number;
}

interface Copied {
  readonly copy: Json;
  readonly size: number;
  readonly values: number;
  readonly containers: number;
  readonly depth: number;
}

const rememberedSize = 4096;

/** One walk that reads each member once, checks it, and builds a copy with sorted keys and frozen objects. */
export class CheckedCopy {
  /** A lower bound on the bytes of the canonical form. */
  size = 0;
  keyCount = 0;
  /** JavaScript lists keys such as "10" first and in numeric order, however they were added. */
  hasIndexKeys = false;

  readonly #source: Source;
  #values = 0;
  #containers = 0;
  readonly #lists: Json[][] = [];
  readonly #layouts: (Layout | undefined)[] = [];
  /** Large parts already copied. Without it, a value that shares its parts could cost millions of steps to refuse. */
  #copied: Map<object, Copied> | undefined;

  constructor(source: Source) {
    this.#source = source;
  }

  of(value: unknown, depth: number): Json {
    if (typeof value === 'string') {
      this.#grow(value.length + 2);
      if (!value.isWellFormed()) throw loneSurrogate();
      return value;
    }
    if (typeof value === 'object' && value !== null) return this.#container(value, depth + 1);
    this.size += 1;
    if (typeof value === 'number') return this.#number(value);
    if (typeof value === 'boolean' || value === null) return value;
    throw notJson();
  }

  /** The last step, since V8 reads a frozen list, and writes it as text, at half the speed. */
  freezeLists(): void {
    for (const list of this.#lists) Object.freeze(list);
  }

  #grow(size: number): void {
    this.size += size;
    if (this.size > maxJsonBytes) throw tooLarge();
  }

  #count(values: number, containers: number): void {
    this.#values += values;
    this.#containers += containers;
    if (this.#source !== 'document') requireFewEnough(this.#values, this.#containers);
  }

  #number(value: number): number {
    // The canonical form of -0 is 0, and what runs must be what that form says.
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value === 0 ? 0 : value;
    if (!Number.isFinite(value)) throw notJson();
    if (this.#source !== 'document' && !isMagnitude(value)) throw unsafeInteger();
    return value;
  }

  #container(value: object, depth: number): Json {
    if (depth > maxJsonDepth) throw tooDeep();
    const known = this.#copied?.get(value);
    if (known !== undefined && depth <= known.depth) {
      this.#grow(known.size);
      this.#count(known.values, known.containers);
      return known.copy;
    }
    const before = this.size;
    const valuesBefore = this.#values;
    const containersBefore = this.#containers;
    const copy = Array.isArray(value) ? this.#list(value, depth) : this.#object(value, depth);
    const size = this.size - before;
    if (size >= rememberedSize && this.#source !== 'parsed') {
      const [values, containers] = [this.#values - valuesBefore, this.#containers - containersBefore];
      (this.#copied ??= new Map()).set(value, { copy, size, values, containers, depth });
    }
    return copy;
  }

  #list(list: readonly unknown[], depth: number): Json {
    const { length } = list;
    this.#grow(length + 1);
    this.#count(length, 1);
    const copy = this.#source === 'parsed' ? (list as Json[]) : new Array<Json>(length);
    let index = 0;
    try {
      for (; index < length; index++) copy[index] = this.of(list[index], depth);
    } catch (error) {
      throw under(error, index);
    }
    this.#lists.push(copy);
    return copy;
  }

  #object(object: object, depth: number): Json {
    const prototype: unknown = Object.getPrototypeOf(object);
    if (prototype !== Object.prototype && prototype !== null) throw notJson();
    const keys = Object.keys(object);
    this.#count(keys.length, 1);
    const { sorted, isSorted, hasInherited, size } = this.#layout(keys, depth);
    this.#grow(size);
    this.keyCount += sorted.length;
    const copy = (this.#source === 'parsed' && isSorted ? object : {}) as Record<string, Json>;
    let key = '';
    try {
      for (key of sorted) {
        const value = this.of(object[key as keyof object], depth);
        if (hasInherited) setMember(copy, key, value);
        else copy[key] = value;
      }
    } catch (error) {
      throw under(error, key);
    }
    return Object.freeze(copy);
  }

  #layout(keys: readonly string[], depth: number): Layout {
    const last = this.#layouts[depth];
    if (last !== undefined && sameKeys(last.keys, keys)) return last;
    let size = 1;
    for (const key of keys) {
      size += key.length + 4;
      if (!key.isWellFormed()) throw loneSurrogate();
      const first = key.charCodeAt(0);
      if (first >= 0x30 && first <= 0x39 && /^\d+$/.test(key)) this.hasIndexKeys = true;
    }
    const sorted = sortKeys(keys);
    const hasInherited = keys.some((key) => key in Object.prototype);
    return (this.#layouts[depth] = { keys, sorted, isSorted: sameKeys(keys, sorted), hasInherited, size });
  }
}

/** A number such as 6.02e23: written with an exponent, and with too few digits to be a rounded integer. */
function isMagnitude(value: number): boolean {
  return Math.abs(value) >= 1e21 && Number(value.toPrecision(15)) === value;
}

function sameKeys(left: readonly string[], right: readonly string[]): boolean {
  if (left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}

/** Sorts by UTF-16 code units, as RFC 8785 asks. For a few keys, insertion is several times faster than `sort`. */
function sortKeys(keys: readonly string[]): readonly string[] {
  const sorted = keys.slice();
  if (keys.length > 12) return sorted.sort();
  for (let next = 1; next < sorted.length; next++) {
    const key = sorted[next] as string;
    let place = next;
    for (; place > 0 && (sorted[place - 1] as string) > key; place--) sorted[place] = sorted[place - 1] as string;
    sorted[place] = key;
  }
  return sorted;
}

function notJson(): Refusal {
  return new Refusal('notJson', 'is not a JSON value');
}

function loneSurrogate(): Refusal {
  return new Refusal('loneSurrogate', 'holds half of a Unicode surrogate pair');
}
