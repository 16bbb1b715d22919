import type { ErrorObject } from 'ajv';
import { isList, type Json } from '../json/json.js';
import { Refusal, under } from '../refusal.js';
import { undeclared } from './declared-keys.js';
import { ownMember, pointerKeys } from './document.js';

/** A wrong tag or type says that a union's branch was not the one meant, and the union's own error says nothing. */
const leastTelling = ['anyOf', 'oneOf', 'if', 'type', 'const'];

/** Of the errors from all of a union's branches, the one from the branch that the value most nearly fits. */
export function mostTelling(errors: readonly ErrorObject[]): ErrorObject {
  const summary = errors.at(-1) as ErrorObject;
  if (summary.keyword === 'propertyNames' || summary.params.passingSchemas) return summary;
  const rank = ({ keyword, instancePath }: ErrorObject): number => {
    const weak = leastTelling.indexOf(keyword);
    return instancePath.split('/').length * 2 + (weak === -1 ? 3 : 0) + (keyword === 'type' ? 1.5 : weak / 10);
  };
  const best = errors.reduce((found, error) => (rank(error) > rank(found) ? error : found));
  if (best.keyword !== 'type' && best.keyword !== 'const') return best;
  const alike = errors.filter(
    ({ keyword, instancePath }) => keyword === best.keyword && instancePath === best.instancePath,
  );
  if (best.keyword === 'const')
    return alike.length > 1 ? { ...best, message: 'must be one of the allowed values' } : best;
  return {
    ...best,
    message: `must be ${[...new Set(alike.flatMap(({ params }) => params.type as string | string[]))].join(' or ')}`,
  };
}

/** ajv's words come from the schema and from keys, never from a value. */
export function refusalFor(
  { instancePath, params, message = 'does not fit the schema' }: ErrorObject,
  value: Json,
): unknown {
  const { missingProperty, additionalProperty, unevaluatedProperty, propertyName } = params as Record<
    string,
    string | undefined
  >;
  const path = stepsTo(pointerKeys(instancePath), value);
  const extra = additionalProperty ?? unevaluatedProperty;
  if (extra !== undefined) return under(new Refusal('undeclaredKey', undeclared), ...path, extra);
  if (missingProperty !== undefined)
    return under(new Refusal('schemaViolation', 'is required'), ...path, missingProperty);
  if (propertyName !== undefined)
    return under(new Refusal('schemaViolation', 'is not an allowed key'), ...path, propertyName);
  return under(new Refusal('schemaViolation', message), ...path);
}

function stepsTo(keys: readonly string[], value: Json): (string | number)[] {
  let current: Json | undefined = value;
  return keys.map((key) => {
    const step = isList(current) ? Number(key) : key;
    current = ownMember(current, key);
    return step;
  });
}
