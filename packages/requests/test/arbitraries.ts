import * as fc from 'fast-check';

const keys = fc.oneof(
  fc.constantFrom(
    'a',
    'b',
    'A',
    '',
    '1',
    '10',
    '9',
    '01',
    '__proto__',
    'constructor',
    'toJSON',
    ':',
    '"',
    '\\',
    '😀',
    '\uffff',
  ),
  fc.string({ unit: 'binary', maxLength: 3 }),
);
const numbers = fc.double({ noNaN: true, min: -1e15, max: 1e15 }).map((value) => (value === 0 ? 0 : value));

/** JSON values that arguments may hold, rich in awkward keys. */
export const jsonValues: fc.Arbitrary<unknown> = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.constantFrom(null, true, false), numbers, keys),
    fc.array(tie('value'), { maxLength: 4 }),
    fc
      .array(fc.tuple(keys, tie('value')), { maxLength: 16, size: 'max' })
      .map((entries) => Object.fromEntries(entries)),
  ),
})).value;
