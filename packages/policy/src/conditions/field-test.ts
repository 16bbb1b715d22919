import { parseFieldPath, type CanonicalRequest } from '@securetoolkit/requests';
import { readCondition, type Condition } from './condition.js';
import { acrossItems, doubt, everyMatches, no, vacuous, type Truth } from './truth.js';
import { ValueTest } from './value-test.js';

/** Tests everything at a field path. It tells an absent value from a wrong type on the way, which `optional` does not excuse. */
export class FieldTest extends ValueTest {
  readonly #keys: readonly string[];
  readonly #absent: Truth;

  constructor(condition: Condition, keys: readonly string[]) {
    super(condition);
    this.#keys = keys;
    this.#absent = condition.optional === true ? vacuous : doubt;
  }

  of(start: unknown, request: CanonicalRequest | undefined, from = 0): Truth {
    let value = start;
    for (let depth = from; value !== undefined && value !== null; depth++) {
      if (Array.isArray(value)) return this.#ofItems(value, request, depth);
      if (depth === this.#keys.length) return this.ofValue(value, request);
      if (typeof value !== 'object') return doubt;
      const key = this.#keys[depth] as string;
      value = Object.hasOwn(value, key) ? (value as Record<string, unknown>)[key] : undefined;
    }
    return this.#absent;
  }

  #ofItems(items: readonly unknown[], request: CanonicalRequest | undefined, depth: number): Truth {
    if (items.length === 0) return this.#absent;
    let truth = vacuous;
    for (let index = 0; index < items.length && truth !== doubt; index++)
      truth = acrossItems(truth, this.of(items[index], request, depth));
    return truth;
  }
}

/**
 * Makes a test of a JSON value, or of what is at `path` in it, as an allow rule would read it: `yes` if every item
 * matches for certain, `no` if none can, otherwise `doubt`. For `within`, give it paths that are already resolved.
 */
export function compileCondition(condition: Condition, path = '.'): (value: unknown) => 'yes' | 'no' | 'doubt' {
  const test = new FieldTest(readCondition(condition), parseFieldPath(path));
  return (value) => {
    const truth = test.of(value, undefined);
    if (truth & everyMatches) return 'yes';
    return truth === no ? 'no' : 'doubt';
  };
}
