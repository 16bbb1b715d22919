import { parseFieldPath, type CanonicalRequest } from '@securetoolkit/requests';
import { readCondition, type Condition } from './condition.js';
import { acrossItems, doubt, everyMatches, no, vacuous, type Truth } from './truth.js';
import { compileValueTest, type ValueTest } from './value-test.js';

/** Tests everything at a field path. It tells an absent value from a wrong type on the way, which `optional` does not excuse. */
export function compileFieldTest(condition: Condition, path: string): ValueTest {
  const keys = [...parseFieldPath(path)];
  const test = compileValueTest(condition);
  const absent = condition.optional === true ? vacuous : doubt;

  function walk(start: unknown, request: CanonicalRequest | undefined, from: number): Truth {
    let value = start;
    for (let depth = from; value !== undefined && value !== null; depth++) {
      if (Array.isArray(value)) return walkItems(value, request, depth);
      const key = keys[depth];
      if (key === undefined) return test(value, request);
      if (typeof value !== 'object') return doubt;
      value = Object.hasOwn(value, key) ? (value as Record<string, unknown>)[key] : undefined;
    }
    return absent;
  }

  function walkItems(items: readonly unknown[], request: CanonicalRequest | undefined, depth: number): Truth {
    if (items.length === 0) return absent;
    let truth = vacuous;
    for (let index = 0; index < items.length && truth !== doubt; index++)
      truth = acrossItems(truth, walk(items[index], request, depth));
    return truth;
  }

  return (value, request) => walk(value, request, 0);
}

/**
 * Makes a test of a JSON value, or of what is at `path` in it, as an allow rule would read it: `yes` if every item
 * matches for certain, `no` if none can, otherwise `doubt`. For `within`, give it paths that are already resolved.
 */
export function compileCondition(condition: Condition, path = '.'): (value: unknown) => 'yes' | 'no' | 'doubt' {
  const test = compileFieldTest(readCondition(condition), path);
  return (value) => {
    const truth = test(value, undefined);
    if (truth & everyMatches) return 'yes';
    return truth === no ? 'no' : 'doubt';
  };
}
