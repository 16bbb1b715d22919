import { fail } from '@securetoolkit/foundation';
import { isList, type Json, type JsonObject } from './json/json.js';
import { maxJsonDepth } from './json/limits.js';

/** The keys that lead to a field, outermost first. With none, it is the whole value. */
export type FieldPath = readonly string[];

export const maxFieldPathLength = 1024;

/**
 * What `valuesAt` yields where a string, number or boolean stands in the way. Recognise it by identity. To a caller
 * that does not, it is an object: present, and of the wrong type for any test of a string or number.
 */
export const blocked: JsonObject = Object.freeze({});

/** Reads a dotted path such as `items.owner`. `.` is the whole value. */
export function parseFieldPath(text: unknown): FieldPath {
  if (typeof text !== 'string') fail(text === undefined ? 'missing' : 'invalidFieldPath', 'fieldPath');
  if (text.length > maxFieldPathLength) fail('limitExceeded', 'fieldPath', maxFieldPathLength);
  const keys = text === '.' ? [] : text.split('.');
  if (keys.includes('')) fail('invalidFieldPath', 'fieldPath');
  if (keys.length > maxJsonDepth) fail('limitExceeded', 'fieldPath', maxJsonDepth);
  return Object.freeze(keys);
}

/**
 * Every value at a path, following own keys and passing through lists at any depth, the last included. Each place where
 * the field is absent or null yields `null`, each place where the way is barred yields `blocked`, and an empty list
 * yields nothing.
 */
export function valuesAt(value: Json | undefined, path: FieldPath): Json[] {
  const found: Json[] = [];
  collect(value, path, 0, found);
  return found;
}

function collect(value: Json | undefined, path: FieldPath, step: number, found: Json[]): void {
  const key = step < path.length ? path[step] : undefined;
  if (isList(value)) for (let index = 0; index < value.length; index++) collect(value[index], path, step, found);
  else if (value === null || value === undefined) found.push(null);
  else if (key === undefined) found.push(value);
  else if (typeof value !== 'object') found.push(blocked);
  else collect(Object.hasOwn(value, key) ? value[key] : null, path, step + 1, found);
}
