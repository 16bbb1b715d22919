import { inspect } from 'node:util';
import { equals, ProtocolFailure } from '@securetoolkit/foundation';
import { follow, type Expressions } from './expression.js';
import type { Group, Vector } from './files.js';
import { StepFailure, type Scenario } from './scenario.js';

/** How the protocol departs from a vector. It passes if there is nothing to say. */
export function departuresFrom(vector: Vector, group: Pick<Group, 'change'>, base: Scenario): string[] {
  try {
    const scenario = base.with({ ...group.change, ...vector.change }, vector.variant);
    const departures = [vector.run].flat().flatMap((step) => checkStep(scenario, step, vector));
    return departures.length > 0 ? departures : idleChanges(scenario, vector);
  } catch (error) {
    return [error instanceof Error ? error.message : String(error)];
  }
}

/** All that a log, a serializer or a debugger's console would show of a value. */
export function printedFormsOf(value: unknown): string {
  const everything = { depth: null, showHidden: true, maxArrayLength: null, maxStringLength: null, compact: true };
  return `${JSON.stringify(value)}\n${inspect(value, everything)}`;
}

function checkStep(scenario: Scenario, step: string, { gives = {}, fails, hides }: Vector): string[] {
  const outcome = outcomeOf(scenario, step);
  const actual =
    outcome instanceof ProtocolFailure ? describe([outcome.reason, outcome.field, outcome.limit]) : 'a value';
  const expected = fails ? describe(fails) : 'a value';
  if (actual !== expected) return [`${step} gave ${actual}, not ${expected}`];
  if (hides !== undefined && printedFormsOf(outcome).includes(hides)) return [`${step} shows ${hides}`];
  return wrongFields(scenario, outcome, gives).map((wrong) => `${step}: ${wrong}`);
}

// A failure of any other step is not the one that the vector is about, so it is thrown on.
function outcomeOf(scenario: Scenario, step: string): unknown {
  try {
    return scenario.value(step);
  } catch (error) {
    if (error instanceof StepFailure && error.step === step) return error.failure;
    throw error;
  }
}

function describe(failure: readonly (string | number | undefined)[]): string {
  return JSON.stringify(failure.filter((part) => part !== undefined));
}

function wrongFields(scenario: Scenario, result: unknown, gives: Expressions): string[] {
  return Object.entries(gives).flatMap(([path, expected]) => {
    const actual = path === '.' ? result : follow(result, path.split('.'));
    return equals(actual, scenario.evaluate(expected)) ? [] : `${path} is ${inspect(actual)}, not ${inspect(expected)}`;
  });
}

// Such a vector would pass or fail whatever its change said.
function idleChanges(scenario: Scenario, { change, variant }: Vector): string[] {
  return Object.keys({ ...change, ...variant })
    .filter((path) => !scenario.hasUsed(path.replace(/\..*/, '')))
    .map((path) => `the change to ${path} is never used`);
}
