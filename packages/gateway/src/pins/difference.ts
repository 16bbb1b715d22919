import { visible } from '@securetoolkit/guard';
import { diffArrays } from 'diff';
import { isFields } from '../wire/verbatim.js';
import type { Pin } from './lock.js';

/** One line of a definition, as `path: value`, safe to show. */
export interface DifferenceLine {
  readonly change: 'added' | 'removed';
  readonly text: string;
}

/** Beyond this many changed lines, finding the fewest costs too much, and both sides are shown whole. */
const maxEditLength = 2000;

/** What changed, with nothing shortened. */
export function differenceOf(before: Pin | undefined, after: Pin): DifferenceLine[] {
  const [old, current] = [before === undefined ? [] : linesOf(before), linesOf(after)];
  const parts = diffArrays(old, current, { maxEditLength }) ?? [
    { removed: true, added: false, value: old },
    { removed: false, added: true, value: current },
  ];
  return parts.flatMap(({ added, removed, value }) =>
    added || removed ? value.map((text) => ({ change: added ? 'added' : 'removed', text }) as const) : [],
  );
}

function linesOf({ server, definition }: Pin): string[] {
  return [`(server): ${JSON.stringify(server)}`, ...flatten('', definition)].map((line) => visible(line));
}

function flatten(path: string, value: unknown): string[] {
  if (isFields(value) && Object.keys(value).length > 0) {
    const step = (key: string): string =>
      /^[\w$-]+$/.test(key) ? `${path === '' ? '' : '.'}${key}` : `[${JSON.stringify(key)}]`;
    return Object.keys(value)
      .sort()
      .flatMap((key) => flatten(path + step(key), value[key]));
  }
  if (Array.isArray(value) && value.some(isFields))
    return value.flatMap((item, index) => flatten(`${path}[${index}]`, item));
  // Each line of a long description stands alone, so that one added sentence is easy to find.
  const parts = typeof value === 'string' ? value.split(/(?<=\n)/) : [value];
  return parts.map((part) => `${path}: ${JSON.stringify(part)}`);
}
