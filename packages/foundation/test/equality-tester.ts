import { expect } from 'vitest';
import { equals } from '../src/equality.js';
import { Stamp } from '../src/sealed.js';

// Vitest sees neither the seal nor hidden content, so it would call a forgery equal to the original.
expect.addEqualityTesters([
  (left, right) => (Stamp.markOf(left) || Stamp.markOf(right) ? equals(left, right) : undefined),
]);
