import { isList, isObject, type Json } from '../json/json.js';
import { ownMember, type Node, type Schema, type SchemaDocument } from './document.js';

/** `integer` counts as `number`. */
export type JsonType = 'null' | 'boolean' | 'number' | 'string' | 'object' | 'array';

/** Sorted. */
export const allTypes: readonly JsonType[] = ['array', 'boolean', 'null', 'number', 'object', 'string'];

/** What a schema's keywords say about the shape of a value, read without any value in hand. */
export class Structure {
  readonly #document: SchemaDocument;
  readonly #types = new Map<Node, readonly JsonType[]>();
  readonly #listing = new Map<Node, boolean>();

  constructor(document: SchemaDocument) {
    this.#document = document;
  }

  /** The schema of the arguments as a whole. There, unlike further in, an empty `properties` means no arguments. */
  get root(): Node {
    const nodes = this.around([this.#document.root]);
    const saysMore = (node: Node): boolean =>
      namesOf(node).length > 0 || opensKeys(node) || node.patternProperties !== undefined;
    const takesNone = nodes.some((node) => node.properties !== undefined) && !nodes.some(saysMore);
    return takesNone ? { type: 'object', additionalProperties: false } : this.#document.root;
  }

  /** The schemas that apply wherever `node` does. */
  partsOf(node: Node): Schema[] {
    const target = this.#document.targetOf(node);
    return target === undefined ? schemasIn(node.allOf) : [target, ...schemasIn(node.allOf)];
  }

  /** The schema objects that apply to the same value as `schemas`, whether always or on some branch. */
  around(schemas: readonly Schema[]): Node[] {
    const found = new Set(schemas.filter(isNode));
    for (const node of found)
      for (const schema of [...this.partsOf(node), ...branchesOf(node)]) if (isNode(schema)) found.add(schema);
    return [...found];
  }

  /** Every type that a valid value might have. */
  typesOf(schema: Schema): readonly JsonType[] {
    if (!isNode(schema)) return schema ? allTypes : [];
    return recall(this.#types, schema, allTypes, () => {
      const limits = [
        ...statedTypes(schema),
        ...this.partsOf(schema).map((part) => this.typesOf(part)),
        ...unionsOf(schema).map((branches) => branches.flatMap((branch) => this.typesOf(branch))),
      ];
      return allTypes.filter((type) => limits.every((limit) => limit.includes(type)));
    });
  }

  /** Whether every object that the schema accepts has its properties listed, on whichever branch. */
  listsProperties(schema: Schema): boolean {
    if (!isNode(schema) || !this.typesOf(schema).includes('object')) return schema !== true;
    const lists = (inner: Schema): boolean => this.listsProperties(inner);
    return recall(
      this.#listing,
      schema,
      false,
      () =>
        closesKeys(schema) ||
        this.partsOf(schema).some(lists) ||
        unionsOf(schema).some((branches) => branches.every(lists)),
    );
  }

  /** The schemas that `node` gives a key by name or by pattern. */
  declaredSchemas(node: Node, key: string): Schema[] {
    const patterns = entriesOf(node.patternProperties).filter(([source]) => this.#document.pattern(source).test(key));
    return schemasIn([ownMember(node.properties, key), ...patterns.map(([, schema]) => schema)]);
  }

  /** The schemas that `node` applies to a key's value. */
  memberSchemas(node: Node, key: string, declaredElsewhere: boolean): Schema[] {
    const declared = this.declaredSchemas(node, key);
    if (declared.length > 0) return declared;
    return schemasIn([node.additionalProperties ?? (declaredElsewhere ? undefined : node.unevaluatedProperties)]);
  }
}

export function isNode(schema: Schema): schema is Node {
  return typeof schema !== 'boolean';
}

export function schemasIn(list: Json | readonly (Json | undefined)[] | undefined): Schema[] {
  return isList(list)
    ? list.filter((item): item is boolean | Record<string, Json> => typeof item === 'boolean' || isObject(item))
    : [];
}

export function entriesOf(value: Json | undefined): [string, Json][] {
  return isObject(value) ? Object.entries(value) : [];
}

/** The schemas that may apply to the same value as `node`, depending on that value. */
export function branchesOf(node: Node): Schema[] {
  return [
    ...unionsOf(node).flat(),
    ...schemasIn([node.if, node.then, node.else]),
    ...dependentsOf(node).map(([, schema]) => schema),
  ];
}

export function unionsOf(node: Node): Schema[][] {
  return [node.anyOf, node.oneOf].filter(isList).map(schemasIn);
}

/** The schemas that apply once a key is present. */
export function dependentsOf(node: Node): [key: string, schema: Node][] {
  return [...entriesOf(node.dependentSchemas), ...entriesOf(node.dependencies)].filter(
    (entry): entry is [string, Record<string, Json>] => isObject(entry[1]),
  );
}

/** The schemas of a list's first items, and of the rest. */
export function itemSchemas(node: Node): { readonly first: Schema[]; readonly rest: Schema[] } {
  const [first, rest] = isList(node.items) ? [node.items, node.additionalItems] : [node.prefixItems, node.items];
  return { first: schemasIn(first), rest: schemasIn([rest ?? node.unevaluatedItems]) };
}

/** The keys that a node names. To require a key is to declare it. */
export function namesOf(node: Node): string[] {
  const dependent = [...entriesOf(node.dependentRequired), ...entriesOf(node.dependencies)].map(([, names]) => names);
  const required = [node.required, ...dependent].filter(isList).flat();
  return [...entriesOf(node.properties).map(([name]) => name), ...required.filter((name) => typeof name === 'string')];
}

/** An empty `properties` lists nothing: real servers write it for a free-form object. */
export function closesKeys(node: Node): boolean {
  return (
    entriesOf(node.properties).length > 0 || node.additionalProperties === false || node.unevaluatedProperties === false
  );
}

/** Whether a node says that keys other than the declared ones are welcome. */
export function opensKeys({ additionalProperties, unevaluatedProperties, propertyNames }: Node): boolean {
  return [additionalProperties, unevaluatedProperties, propertyNames].some(
    (others) => others !== undefined && others !== false,
  );
}

function statedTypes(node: Node): Json[][] {
  const stated: Json[][] = [];
  if (node.type !== undefined) {
    const types = (isList(node.type) ? node.type : [node.type]).map((type) => (type === 'integer' ? 'number' : type));
    stated.push(node.nullable === true ? [...types, 'null'] : types);
  }
  if (node.const !== undefined) stated.push([typeOf(node.const)]);
  if (isList(node.enum)) stated.push(node.enum.map(typeOf));
  return stated;
}

function typeOf(value: Json): string {
  if (value === null) return 'null';
  return isList(value) ? 'array' : typeof value;
}

/** Works a fact out once for each node. A node that refers to itself meets the `provisional` answer. */
function recall<Fact>(known: Map<Node, Fact>, node: Node, provisional: Fact, workOut: () => Fact): Fact {
  if (!known.has(node)) known.set(node, provisional).set(node, workOut());
  return known.get(node) as Fact;
}
