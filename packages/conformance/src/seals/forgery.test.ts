import { brand, equals } from '@securetoolkit/foundation';
import { describe, expect, test } from 'vitest';
import { calls, guards, objectsIn, outcomeOf, placesIn, replaced, sealedTypeOf, surface } from '../../test/seals.js';
import { perform } from '../vectors/operations.js';
import { protocol } from '../vectors/protocol.js';

const routes = {
  'its constructor': (value) => Object.assign(new value.constructor(), value),
  'Object.create from it': (value) => Object.create(value),
  'Object.create from its descriptors': (value) =>
    Object.freeze(Object.create(Object.getPrototypeOf(value), Object.getOwnPropertyDescriptors(value))),
  'Reflect.construct': (value) => Object.assign(Reflect.construct(value.constructor, [{}]), value),
  'a subclass': (value) => Object.assign(new (class extends value.constructor {})(), value),
  spread: (value) => Object.freeze({ ...value }),
  structuredClone: (value) => structuredClone(value),
  'a Proxy': (value) => new Proxy(value, {}),
  'a JSON round trip': (value) => JSON.parse(JSON.stringify(value)),
  'a self-made brand': (value) => brand().seal({ ...value }),
};

const reachable = [...objectsIn(calls.map(({ result }) => result))];
const specimens = new Map([...guards].map(([type, guard]) => [type, reachable.find((value) => guard?.(value))]));

describe.each([...guards])('%s', (type, guard) => {
  const genuine = specimens.get(type);

  test('has a guard, and a value in the scenario that no other guard accepts', () => {
    expect(guard).toBeTypeOf('function');
    expect([...guards].filter(([, other]) => other(genuine)).map(([name]) => name)).toEqual([type]);
  });

  test('cannot be forged by any route', () => {
    for (const [route, forge] of Object.entries(routes)) {
      const forgery = forge(genuine);
      expect([route, sealedTypeOf(forgery), equals(forgery, genuine)]).toEqual([route, undefined, false]);
    }
  });

  test('is frozen all the way down, and leads to no class, function, boundary or authority', () => {
    for (const part of objectsIn(genuine)) {
      expect(Object.isFrozen(part)).toBe(true);
      expect([Object.prototype, Array.prototype, null]).toContain(Object.getPrototypeOf(part));
      expect(Object.getOwnPropertySymbols(part)).toEqual([]);
      for (const property of Object.values(Object.getOwnPropertyDescriptors(part)))
        expect(typeof (property.get ?? property.value)).not.toBe('function');
      if (part !== genuine) expect(sealedTypeOf(part) ?? '').not.toMatch(/CapabilityBoundary$|Authority$/);
    }
  });
});

test('every function that takes or yields a sealed type is called here', () => {
  const called = new Set(calls.map(({ operation }) => operation));
  const missed = [...surface.flows()]
    .filter(([, { takes, yields }]) => takes.size + yields.size > 0)
    .map(([name]) => name.split('.')[1])
    .filter((name) => typeof protocol[name] === 'function' && !called.has(name));
  // It takes only types of the caller's own.
  expect(missed).toEqual(['brand']);
});

const entries = calls.flatMap((call) =>
  placesIn(call.args)
    .filter(({ value }) => sealedTypeOf(value))
    .map((place) => [call.operation, [call.name, ...place.path].join('.'), { ...call, ...place }]),
);

test.each(entries)('%s refuses a forgery or another type at %s', (operation, _, { args, result, path, value }) => {
  const rightTypes = [sealedTypeOf(value), operation === 'isConsumable' && 'ValidatedAuthorization'];
  const others = [...specimens].filter(([type]) => !rightTypes.includes(type)).map(([, other]) => other);

  for (const standIn of [...Object.values(routes).map((forge) => forge(value)), ...others]) {
    const outcome = outcomeOf(() => perform(operation, replaced(args, path, standIn)));
    // A question about a value may be answered with no.
    if (result === true && outcome === false) continue;
    expect(outcome?.reason).toBe('notSealed');
  }
});

test('no exported constant can be changed', () => {
  const open = Object.entries(protocol).filter(([, value]) =>
    [...objectsIn(value)].some((part) => !Object.isFrozen(part)),
  );
  expect(open.map(([name]) => name)).toEqual([]);
});
