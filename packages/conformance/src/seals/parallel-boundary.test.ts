import { equals, ProtocolFailure } from '@securetoolkit/foundation';
import { expect, test } from 'vitest';
import { outcomeOf, sealedTypeOf } from '../../test/seals.js';
import { isReference, leavesOf } from '../vectors/expression.js';
import { readScenario } from '../vectors/files.js';

const base = readScenario();
const parallel = { boundary: base.expressions.boundary };
const hosts = base.with({}, parallel);

test.each(['authorizationCheck', 'validated'])('each of two hosts reaches %s alone', (end) => {
  expect(sealedTypeOf(hosts.lookUp(`~${end}`))).toBe(sealedTypeOf(hosts.lookUp(`@${end}`)));
  expect(equals(hosts.lookUp(`~${end}`), hosts.lookUp(`@${end}`))).toBe(false);
});

// Each place where one step hands the next a sealed value that rests on the boundary.
const handovers = Object.entries(base.expressions)
  .flatMap(([name, expression]) => leavesOf(expression, name))
  .filter(([path, leaf]) => isReference(leaf) && sealedTypeOf(hosts.lookUp(leaf)) && !path.startsWith('presentation'))
  .map(([path, leaf]) => [path, leaf, leaf.replace('@', '~')])
  .filter(([, own, foreign]) => hosts.lookUp(own) !== hosts.lookUp(foreign));

test('the scenario has handovers in every phase', () => {
  expect(handovers.map(([path]) => path)).toEqual(
    expect.arrayContaining(['tracer.boundary', 'input.claim.influence', 'issuance.decision', 'kept.authority']),
  );
});

test.each(handovers)("the other host's value at %s stops the call", (path, _, foreign) => {
  const mixed = base.with({ [path]: foreign }, parallel);
  const ends = ['authorizationCheck', 'validated', 'confirmationCheck', 'issuanceCheck', 'finalCheck'];
  const reached = ends
    .map((end) => outcomeOf(() => mixed.value(end)))
    .filter((end, at) => end !== base.value(ends[at]));

  expect(reached).not.toEqual([]);
  for (const outcome of reached) {
    expect(outcome).toBeInstanceOf(ProtocolFailure);
    expect(outcome.reason).toMatch(/^(foreignBoundary|mismatch)$/);
  }
});
