/**
 * What a test says of the values at one place, as two bits: whether every value matches for certain, and whether some
 * value may. Leniency reads the first and strictness the second, so neither doubt nor a list can loosen an outcome.
 * The truth of several tests together is their bitwise and.
 */
export type Truth = number;

export const everyMatches = 0b01;
export const someMayMatch = 0b10;

export const no: Truth = 0;
export const yes: Truth = everyMatches | someMayMatch;
export const doubt: Truth = someMayMatch;
/** An optional value that is absent: nothing fails to match, and nothing matches. */
export const vacuous: Truth = everyMatches;

/** `undefined` is doubt. */
export function truthOf(matches: boolean | undefined): Truth {
  if (matches === undefined) return doubt;
  return matches ? yes : no;
}

/** The truth of two items of one list. */
export function acrossItems(left: Truth, right: Truth): Truth {
  return (left & right & everyMatches) | ((left | right) & someMayMatch);
}
