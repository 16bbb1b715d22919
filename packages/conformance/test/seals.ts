import { ProtocolFailure } from '@securetoolkit/foundation';
import { readReports } from '../src/seals/api-report.js';
import { Surface } from '../src/seals/surface.js';
import { readScenario } from '../src/vectors/files.js';
import { protocol } from '../src/vectors/protocol.js';
import { StepFailure } from '../src/vectors/scenario.js';

export const surface = new Surface(readReports());

/** Every sealed type in the API reports, with its guard. */
export const guards = new Map(surface.sealedTypes().map((type) => [type, protocol[surface.guardOf(type)]]));

export function sealedTypeOf(value: unknown): string | undefined {
  for (const [type, guard] of guards) if (guard(value)) return type;
  return undefined;
}

const call = ($call: string, args: object) => ({ $call, ...args });

/** The vectors' scenario, with a call of each remaining export that takes a sealed value. */
export const scenario = readScenario().with({
  path: call('resolvedPath', { request: '@request', written: 'notes.txt' }),
  arguments: call('argumentsOf', { request: '@request' }),
  copy: call('copyArguments', { request: '@request' }),
  text: call('canonicalText', { request: '@request' }),
  problem: call('explainArguments', { definition: '@definition', claim: { arguments: { to: 7 } } }),
  intentFact: call('readIntentFact', { claim: '@intentTerms' }),
  attestedUnder: call('isAttestedUnder', { attestation: '@origin', boundary: '@boundary' }),
  attested: call('requireAttested', { attestation: '@origin', fact: '@origin.fact', scope: '@who', time: '@now' }),
  evaluatedUnder: call('isEvaluatedUnder', { input: '@input', boundary: '@boundary' }),
  issuers: call('issuersOf', { input: '@input' }),
  influenced: call('isInfluenced', { input: '@input' }),
  trusted: call('isTrustedInfluence', { input: '@input', record: '@graph.collections.0.records.0' }),
  explanation: call('explainPolicy', { snapshot: '@policy', input: '@input' }),
  issuable: call('requireIssuable', { decision: '@decision' }),
  asks: call('needsConfirmation', { decision: '@decision' }),
  facts: call('checkIssuance', { boundary: '@boundary', claim: '@issuance' }),
  current: call('requireCurrent', { issuance: '@facts', time: '@later' }),
  consumable: call('isConsumable', { value: '@validated' }),
});

/** Each call of the scenario, with its real arguments and result. */
export const calls = Object.entries(scenario.expressions)
  .filter(([, expression]) => expression.$call)
  .map(([name, { $call: operation, ...args }]) => ({
    name,
    operation,
    args: scenario.evaluate(args),
    result: scenario.value(name),
  }));

/** Every record and list to which public fields lead, `value` included. */
export function objectsIn(value: unknown, found = new Set<object>()): Set<object> {
  if (typeof value !== 'object' || value === null || found.has(value)) return found;
  found.add(value);
  for (const member of Object.values(value)) objectsIn(member, found);
  return found;
}

/** Every place in some arguments, down to and including each sealed value. */
export function placesIn(value: unknown, path: string[] = []): { path: string[]; value: unknown }[] {
  const isOpen = typeof value === 'object' && value !== null && !sealedTypeOf(value);
  const members = isOpen ? Object.entries(value) : [];
  return members.flatMap(([key, member]) => [
    { path: [...path, key], value: member },
    ...placesIn(member, [...path, key]),
  ]);
}

export function replaced(value: object, [key, ...rest]: string[], replacement: unknown): unknown {
  if (key === undefined) return replacement;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [key]: replaced(value[key], rest, replacement),
  });
}

/** What `action` returns, or the protocol failure that it throws. */
export function outcomeOf(action: () => unknown): unknown {
  try {
    return action();
  } catch (error) {
    if (error instanceof StepFailure) return error.failure;
    if (error instanceof ProtocolFailure) return error;
    throw error;
  }
}
