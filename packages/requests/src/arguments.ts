import { fail, ProtocolFailure } from '@securetoolkit/foundation';
import { readIdentifier, type ResourceId } from '@securetoolkit/identifiers';
import { valuesAt, type FieldPath } from './field-path.js';
import { canonicalOfText, canonicalOfValue, type CanonicalJson } from './json/canonical.js';
import { isObject, type Json } from './json/json.js';
import { Refusal, under } from './refusal.js';
import type { InputSchema } from './schema/input-schema.js';
import { maxResources } from './scope.js';

/** A call's arguments: a value or JSON text, never both. */
export type ArgumentsClaim =
  | { readonly arguments: unknown; readonly argumentsText?: undefined }
  | { readonly argumentsText: string; readonly arguments?: undefined };

const noResources: readonly ResourceId[] = Object.freeze([]);

/** Copies the arguments and checks the copy against the tool's schema. */
export function readArguments(schema: InputSchema, value: unknown, text: unknown): CanonicalJson {
  const check = (copy: Json): void => {
    if (!isObject(copy)) throw new Refusal('malformed', 'must be a JSON object');
    schema.check(copy);
  };
  if (value === undefined && text === undefined) throw new Refusal('missing', 'must be given');
  if (text === undefined) return canonicalOfValue(value, 'arguments', check);
  if (typeof text === 'string' && value === undefined) return canonicalOfText(text, check);
  throw new Refusal('malformed', 'must be given either as a value or as JSON text');
}

/** The distinct identifiers at the reviewed paths, sorted. An absent argument names no resource. */
export function deriveResources(value: Json, paths: readonly FieldPath[]): readonly ResourceId[] {
  if (paths.length === 0) return noResources;
  const resources = new Set<ResourceId>();
  for (const path of paths) {
    try {
      for (const found of valuesAt(value, path)) {
        if (found !== null) resources.add(readIdentifier(found, 'resources'));
        if (resources.size > maxResources) fail('limitExceeded', 'resources', maxResources);
      }
    } catch (error) {
      if (!(error instanceof ProtocolFailure)) throw error;
      const problem = `must name at most ${maxResources} resources, each of up to 64 lower-case letters, digits and inner hyphens`;
      throw under(new Refusal(error.reason, problem, error.limit), ...path);
    }
  }
  return Object.freeze([...resources].sort());
}
