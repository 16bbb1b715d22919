import { expect, it } from 'vitest';
import { usualCosts } from './rounds.js';

it('compares contenders within rounds, so that a change of speed between two turns misleads nobody', () => {
  // The machine halves its speed in the third round, after the first contender's turn.
  const [ours, theirs] = usualCosts([
    [10, 10, 10, 20, 20],
    [30, 30, 60, 60, 60],
  ]);
  expect(theirs / ours).toBeCloseTo(3);
  expect(usualCosts([[1, 5, 2]])).toEqual([2]);
});
