import type { FieldPath } from '../field-path.js';
import { failWith } from '../refusal.js';
import { SchemaDocument, type Schema } from './document.js';
import { documentOf } from './input-schema.js';
import { isNode, itemSchemas, namesOf, opensKeys, Structure, type JsonType } from './structure.js';

/**
 * The types, sorted, that `valuesAt` might find at a path in valid arguments. Lists are passed through, so `array` is
 * never among them. None means that the schema has no such field. In doubt it names too many, never too few.
 */
export function typesAt(inputSchema: unknown, path: FieldPath): JsonType[] {
  const { structure, schemas } = schemasAt(inputSchema, path);
  return [...new Set(schemas.flatMap((schema) => structure.typesOf(schema)))].filter((type) => type !== 'array').sort();
}

/** The keys, sorted, that the schema declares on any branch for the object at a path. */
export function declaredNames(inputSchema: unknown, path: FieldPath): string[] {
  const { structure, schemas } = schemasAt(inputSchema, path);
  return [...new Set(structure.around(schemas).flatMap(namesOf))].sort();
}

function schemasAt(inputSchema: unknown, path: FieldPath): { structure: Structure; schemas: Schema[] } {
  try {
    const structure = structureOf(inputSchema);
    const step = (schemas: Schema[], key: string): Schema[] =>
      withItems(
        structure,
        schemas.flatMap((schema) => membersOf(structure, schema, key)),
      );
    return { structure, schemas: path.reduce(step, [structure.root]) };
  } catch (error) {
    return failWith(error, 'inputSchema');
  }
}

/** A policy asks about many fields of one tool. Keyed by checked copies, such as a definition's, which cannot change. */
const structures = new WeakMap<object, Structure>();

function structureOf(schema: unknown): Structure {
  const document = documentOf(schema);
  const structure = structures.get(document) ?? new Structure(new SchemaDocument(document));
  structures.set(document, structure);
  return structure;
}

function membersOf(structure: Structure, schema: Schema, key: string): Schema[] {
  if (!structure.typesOf(schema).includes('object')) return [];
  const nodes = structure.around([schema]);
  const named = nodes.some((node) => namesOf(node).includes(key));
  const members = nodes
    .flatMap((node) => structure.memberSchemas(node, key, named))
    .filter((member) => member !== false);
  if (!structure.listsProperties(schema) && nodes.length > 1) return [...members, true];
  return members.length === 0 && (named || !structure.listsProperties(schema) || nodes.some(opensKeys))
    ? [true]
    : members;
}

function withItems(structure: Structure, schemas: readonly Schema[]): Schema[] {
  const found = new Set(schemas);
  for (const schema of found) {
    if (!isNode(schema) || !structure.typesOf(schema).includes('array')) continue;
    const lists = structure.around([schema]).map(itemSchemas);
    for (const { first, rest } of lists) for (const item of [...first, ...rest]) found.add(item);
    if (lists.every(({ rest }) => rest.length === 0)) found.add(true);
  }
  return [...found];
}
