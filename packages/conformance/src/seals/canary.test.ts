import { failureFields, failureReasons, ProtocolFailure } from '@securetoolkit/foundation';
import { expect, test } from 'vitest';
import { calls, guards, objectsIn, outcomeOf, placesIn, replaced, scenario, sealedTypeOf } from '../../test/seals.js';
import { perform } from '../vectors/operations.js';
import { printedFormsOf } from '../vectors/run.js';

// In capitals, since a failure's stack names this file.
const canary = 'CANARY';

test.each([
  ['a value', { 'proposal.claim.arguments.body': canary }],
  ['a key', { 'proposal.claim.arguments.extra': { [canary]: [1] } }],
  ['JSON text', { 'proposal.claim.arguments': '$absent', 'proposal.claim.argumentsText': `{"to":"${canary}"}` }],
  ['a path', { 'proposal.claim.arguments.file': canary, 'request.entries': [[canary, `/${canary}`]] }],
])('an argument in %s shows in no sealed value', (_, change) => {
  const changed = scenario.with(change);
  const values = [...objectsIn(calls.map(({ name }) => changed.value(name)))].filter(sealedTypeOf);

  expect(printedFormsOf(changed.value('presentation'))).toContain(canary);
  expect(new Set(values.map(sealedTypeOf))).toEqual(new Set(guards.keys()));
  // Printing a value prints those inside it.
  const inner = new Set(values.flatMap((value) => [...objectsIn(Object.values(value))]));
  for (const value of values.filter((each) => !inner.has(each))) expect(printedFormsOf(value)).not.toContain(canary);
});

test.each(calls.filter(({ args }) => placesIn(args).length > 0))(
  'no failure of $operation, for $name, repeats what it was given',
  ({ operation, args }) => {
    const attempts = placesIn(args).flatMap(({ path, value }) =>
      [`${canary}\n`, [canary], { ...value, [canary]: canary }].map((bad) => replaced(args, path, bad)),
    );
    const outcomes = attempts.map((attempt) => outcomeOf(() => perform(operation, attempt)));
    const failures = outcomes.filter((outcome) => outcome instanceof ProtocolFailure);

    expect(failures.length > 0 || outcomes.every((outcome) => outcome === false)).toBe(true);
    for (const failure of failures) {
      expect(Object.getOwnPropertyNames(failure).sort().join()).toBe('field,limit,message,name,reason,stack');
      expect(failureReasons.includes(failure.reason) && failureFields.includes(failure.field)).toBe(true);
      expect(printedFormsOf(failure)).not.toContain(canary);
    }
  },
);
