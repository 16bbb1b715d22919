import type { PolicyProblem } from '@securetoolkit/guard';
import type { Scalar } from 'yaml';
import { curlyQuotes } from './syntax.js';

const numberKeys = ['above', 'below', 'atLeast', 'atMost', 'max'];
const textKeys = [
  'id',
  'allow',
  'confirm',
  'deny',
  'limit',
  'glob',
  'matches',
  'within',
  'host',
  'domain',
  'base',
  'content',
  'sum',
];

/**
 * The value of a scalar as its author meant it, or why that cannot be told. Where only text can stand, `8080`, `007`
 * and `true` are text as written; elsewhere a number that YAML would change or that has two readings is refused.
 */
export function readScalar(
  { value, source = '', type }: Scalar,
  path: PolicyProblem['path'],
  following: string,
): { value: unknown; problem?: string } {
  if (type !== 'PLAIN' || value === null) return { value };
  if (typeof value === 'string') return /^[“‘„].*[”’“]$/.test(value) ? { value, problem: curlyQuotes } : { value };
  const key = String(path.findLast((step) => typeof step === 'string'));
  const namesArgument = ['when', 'unless'].includes(String(path.at(-2)));
  if (path[0] === 'servers' || (textKeys.includes(key) && !namesArgument)) return { value: source };
  if (typeof value !== 'number') return { value };

  if (typeof path.at(-1) === 'string' && /^,\d+\s*[,.}]/.test(following)) {
    return {
      value,
      problem:
        'A comma ends a value here, so this number is cut short. Write it with no thousands separator, and a point for decimals.',
    };
  }
  if (/^[-+]?0\d/.test(source))
    return {
      value,
      problem: `${source} starts with a zero. Put it in quotes if it is a name, or drop the zero if it is a number.`,
    };
  if (!Number.isFinite(value))
    return { value, problem: `${source} is not a finite number. Put it in quotes if it is a name.` };
  if (!numberKeys.includes(key) && !/^-?\d+(?:\.\d+)?$/.test(source)) {
    return {
      value,
      problem: `YAML reads ${source} as the number ${value}. Put it in quotes if it is a name, or write plain digits.`,
    };
  }
  return { value };
}
