import type { FieldPath } from '../field-path.js';
import { failWith } from '../refusal.js';
import { SchemaDocument, type Node, type Schema } from './document.js';
import { documentOf } from './input-schema.js';
import { allTypes, isNode, itemSchemas, namesOf, opensKeys, Structure, type JsonType } from './structure.js';

/**
 * The types, sorted, that `valuesAt` might find at a path in valid arguments. Lists are passed through, so `array` is
 * never among them. None means that the schema has no such field. In doubt it names too many, never too few.
 */
export function typesAt(inputSchema: unknown, path: FieldPath): JsonType[] {
  return ask(inputSchema, (fields) => fields.typesAt(path));
}

/** The keys, sorted, that the schema declares on any branch for the object at a path. */
export function declaredNames(inputSchema: unknown, path: FieldPath): string[] {
  return ask(inputSchema, (fields) => fields.namesAt(path));
}

/**
 * A policy asks about many fields of one tool, and then no more. Keyed by checked copies, such as a definition's, which
 * cannot change.
 */
const known = new WeakMap<object, WeakRef<Fields>>();

function ask<Answer>(inputSchema: unknown, question: (fields: Fields) => Answer): Answer {
  try {
    const document = documentOf(inputSchema);
    const fields = known.get(document)?.deref() ?? new Fields(new Structure(new SchemaDocument(document)));
    known.set(document, new WeakRef(fields));
    return question(fields);
  } catch (error) {
    return failWith(error, 'inputSchema');
  }
}

/** The schema objects that apply to one value, and the keys that they name. */
interface Outline {
  readonly nodes: readonly Node[];
  readonly names: ReadonlySet<string>;
}

class Fields {
  readonly #structure: Structure;
  readonly #root: Node;
  readonly #outlines = new Map<Schema, Outline>();

  constructor(structure: Structure) {
    this.#structure = structure;
    this.#root = structure.root;
  }

  typesAt(path: FieldPath): JsonType[] {
    const schemas = this.#schemasAt(path);
    return allTypes.filter(
      (type) => type !== 'array' && schemas.some((schema) => this.#structure.typesOf(schema).includes(type)),
    );
  }

  namesAt(path: FieldPath): string[] {
    return [...new Set(this.#structure.around(this.#schemasAt(path)).flatMap(namesOf))].sort();
  }

  #schemasAt(path: FieldPath): Schema[] {
    let schemas: Schema[] = [this.#root];
    for (const key of path) schemas = this.#withItems(schemas.flatMap((schema) => this.#membersOf(schema, key)));
    return schemas;
  }

  #membersOf(schema: Schema, key: string): Schema[] {
    const structure = this.#structure;
    if (!structure.typesOf(schema).includes('object')) return [];
    const { nodes, names } = this.#outlineOf(schema);
    const named = names.has(key);
    const members = nodes
      .flatMap((node) => structure.memberSchemas(node, key, named))
      .filter((member) => member !== false);
    if (!structure.listsProperties(schema) && nodes.length > 1) return [...members, true];
    return members.length === 0 && (named || !structure.listsProperties(schema) || nodes.some(opensKeys))
      ? [true]
      : members;
  }

  #outlineOf(schema: Schema): Outline {
    return this.#outlines.getOrInsertComputed(schema, () => {
      const nodes = this.#structure.around([schema]);
      return { nodes, names: new Set(nodes.flatMap(namesOf)) };
    });
  }

  #withItems(schemas: readonly Schema[]): Schema[] {
    const found = new Set(schemas);
    for (const schema of found) {
      if (!isNode(schema) || !this.#structure.typesOf(schema).includes('array')) continue;
      const lists = this.#structure.around([schema]).map(itemSchemas);
      for (const { first, rest } of lists) for (const item of [...first, ...rest]) found.add(item);
      if (lists.every(({ rest }) => rest.length === 0)) found.add(true);
    }
    return [...found];
  }
}
