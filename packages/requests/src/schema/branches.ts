import { isList, type Json, type JsonObject } from '../json/json.js';
import type { Node, Schema } from './document.js';
import { dependentsOf, schemasIn, unionsOf, type Structure } from './structure.js';

export type Container = JsonObject | readonly Json[];
export type Matches = (schema: Schema, value: Json) => boolean;

/** A schema that applies to a value. A `lenient` one declares keys, but does not rule out others. */
export interface Applied {
  readonly schema: Schema;
  readonly lenient: boolean;
}

/** A point where the value decides which schemas apply. */
export interface Choice {
  /** Names the value's way through: the same text for the same branches. Undefined if no branch fits. */
  readonly decide: (value: Container) => string | undefined;
  readonly branches: (decision: string) => Applied[];
}

export function choicesOf(node: Node, lenient: boolean, structure: Structure, matches: Matches): Choice[] {
  const choices = unionsOf(node).map((branches) => union(branches, lenient, structure, matches));
  for (const condition of schemasIn([node.if])) {
    const applied = (branch: Json | undefined): Applied[] => schemasIn([branch]).map((schema) => ({ schema, lenient }));
    choices.push({
      decide: (value) => (matches(condition, value) ? 'then' : 'else'),
      branches: (decision) =>
        decision === 'then' ? [{ schema: condition, lenient: true }, ...applied(node.then)] : applied(node.else),
    });
  }
  for (const [key, schema] of dependentsOf(node)) {
    choices.push({
      decide: (value) => (!isList(value) && Object.hasOwn(value, key) ? 'present' : 'absent'),
      branches: (decision) => (decision === 'present' ? [{ schema, lenient }] : []),
    });
  }
  return choices;
}

/** Only a branch that the value fits declares keys. Otherwise a key of another branch would pass with its value unchecked. */
function union(branches: readonly Schema[], lenient: boolean, structure: Structure, matches: Matches): Choice {
  const admitting = (type: 'object' | 'array'): { schema: Schema; label: string }[] =>
    branches
      .map((schema, index) => ({ schema, label: `${index},` }))
      .filter(({ schema }) => structure.typesOf(schema).includes(type));
  const [forObjects, forLists] = [admitting('object'), admitting('array')];
  return {
    decide: (value) => {
      const candidates = isList(value) ? forLists : forObjects;
      // A value that does not fit its only candidate is refused by the schema itself.
      if (candidates.length === 1) return candidates[0]?.label;
      let decision = '';
      for (const { schema, label } of candidates) if (matches(schema, value)) decision += label;
      return decision || undefined;
    },
    branches: (decision) => {
      const fitting = branches.filter((_, index) => decision.split(',').includes(String(index)));
      const freeForm = fitting.length > 1 && fitting.some((schema) => !structure.listsProperties(schema));
      return fitting.map((schema) => ({ schema, lenient: lenient || freeForm }));
    },
  };
}
