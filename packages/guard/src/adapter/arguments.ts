import { maxJsonDepth } from '@securetoolkit/requests';

/** One private copy of a parser's output, in two forms that say the same. */
export interface Snapshot {
  /** For the tool. */
  readonly exact: unknown;
  /** For the guard: a `Date` or `URL` is its text, and a property that is `undefined` is absent. */
  readonly checked: unknown;
}

/** Ends the whole walk, which over a cycle could otherwise branch without end. */
class TooDeep extends Error {}

/** Any other value that is not JSON stays in `checked` as it is, where the guard refuses it. */
export function snapshot(parsed: unknown): Snapshot {
  try {
    const exact = copy(parsed, 'exact', 0);
    return { exact, checked: copy(exact, 'checked', 0) };
  } catch (error) {
    if (error instanceof TooDeep) return { exact: undefined, checked: parsed };
    throw error;
  }
}

function copy(value: unknown, form: keyof Snapshot, depth: number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth > maxJsonDepth) throw new TooDeep();
  switch (Object.getPrototypeOf(value)) {
    case Array.prototype:
      return (value as unknown[]).map((item) => copy(item, form, depth + 1));
    case Object.prototype:
    case null:
      return Object.fromEntries(
        Object.entries(value)
          .filter(([, item]) => form === 'exact' || item !== undefined)
          .map(([key, item]) => [key, copy(item, form, depth + 1)]),
      );
    case Date.prototype: {
      const date = new Date(value as Date);
      return form === 'exact' || Number.isNaN(date.getTime()) ? date : date.toISOString();
    }
    case URL.prototype:
      return form === 'exact' ? new URL((value as URL).href) : (value as URL).href;
    default:
      return value;
  }
}
