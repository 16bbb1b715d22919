import { isList, isObject, mutableCopy, type Json, type JsonObject } from '../json/json.js';
import { LinearPattern } from '../patterns/linear-pattern.js';
import { Refusal } from '../refusal.js';

/** One schema object within a document. */
export type Node = Record<string, Json | undefined>;
export type Schema = Node | boolean;

export interface Location {
  /** The keys from the document's root. */
  readonly path: readonly string[];
  readonly base: string;
}

interface Target {
  readonly schema: Schema;
  readonly path: readonly string[];
}

/** Where a schema that names no `$id` is taken to live. Nothing is ever fetched. */
export const defaultBase = 'schema://tool/input';

const schemaLists = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
const schemaMaps = ['properties', 'patternProperties', 'dependentSchemas', 'dependencies', '$defs', 'definitions'];
const singleSchemas = [
  'not',
  'if',
  'then',
  'else',
  'items',
  'additionalItems',
  'contains',
  'propertyNames',
  'additionalProperties',
];
const unevaluated = ['unevaluatedItems', 'unevaluatedProperties'];

export function unusable(problem: string, path: readonly string[] = []): Refusal {
  const refusal = new Refusal('unusableSchema', problem);
  refusal.path.push(...path);
  return refusal;
}

/** A private copy of a schema, with its subschemas found and its references followed. */
export class SchemaDocument {
  readonly root: Node;
  readonly nodes = new Map<Node, Location>();
  readonly #named = new Map<string, Node>();
  readonly #targets = new Map<Node, Target>();
  readonly #patterns = new Map<string, LinearPattern>();

  constructor(source: JsonObject) {
    this.root = mutableCopy(source) as Node;
    this.#named.set(defaultBase, this.root);
    this.#add(this.root, { path: [], base: defaultBase });
    // A target outside the usual keywords, such as `#/components/x`, joins `nodes` and is reached by this same loop.
    for (const [node, location] of this.nodes) {
      const [reference, another] = [node.$ref, node.$dynamicRef, node.$recursiveRef].filter(
        (given) => given !== undefined,
      );
      if (another !== undefined) throw unusable('has more than one kind of reference', location.path);
      if (reference !== undefined) this.#targets.set(node, this.#follow(reference, location));
    }
  }

  targetOf(node: Node): Schema | undefined {
    return this.#targets.get(node)?.schema;
  }

  /** A URI for a node that does not depend on any `$id`. */
  addressOf(node: Node): string {
    return address(this.nodes.get(node)?.path ?? []);
  }

  /** The same for what a node refers to, if it refers to anything. */
  targetAddressOf(node: Node): string | undefined {
    const target = this.#targets.get(node);
    return target && address(target.path);
  }

  uses(...keywords: string[]): boolean {
    return [...this.nodes.keys()].some((node) => keywords.some((keyword) => node[keyword] !== undefined));
  }

  pattern(source: string): LinearPattern {
    let pattern = this.#patterns.get(source);
    try {
      if (pattern === undefined) this.#patterns.set(source, (pattern = new LinearPattern(source)));
    } catch (error) {
      throw unusable(
        `has a pattern that cannot be used, ${JSON.stringify(source.slice(0, 80))}: ${(error as Error).message}`,
      );
    }
    return pattern;
  }

  #add(value: Json | Node | undefined, outer: Location): void {
    if (typeof value === 'boolean') return;
    // ajv takes most other values for a schema that accepts anything.
    if (!isObject(value as Json)) throw unusable('must be a schema: an object, true or false', outer.path);
    const node = value as Node;
    if (this.nodes.has(node)) return;
    const { path, base } = { path: outer.path, base: this.#name(node, outer) };
    this.nodes.set(node, { path, base });
    for (const [keyword, member] of Object.entries(node)) {
      const isGroup =
        schemaLists.includes(keyword) || (keyword === 'items' && isList(member)) || schemaMaps.includes(keyword);
      if (isGroup && typeof member === 'object' && member !== null) {
        for (const [key, child] of Object.entries(member)) {
          if (keyword !== 'dependencies' || !isList(child)) this.#add(child, { path: [...path, keyword, key], base });
        }
      } else if (singleSchemas.includes(keyword) || unevaluated.includes(keyword))
        this.#add(member, { path: [...path, keyword], base });
    }
  }

  /** Records a node's `$id` and anchors, and returns the base of what is inside it. */
  #name(node: Node, outer: Location): string {
    let { base } = outer;
    if (typeof node.$id === 'string') {
      const [resource, anchor] = resolve(node.$id, outer);
      this.#named.set(anchor === '' ? resource : `${resource}#${anchor}`, node);
      base = resource;
    }
    for (const anchor of [node.$anchor, node.$dynamicAnchor])
      if (typeof anchor === 'string') this.#named.set(`${base}#${anchor}`, node);
    return base;
  }

  #follow(reference: Json, from: Location): Target {
    const [resource, fragment] = resolve(reference, from);
    const isPointer = fragment === '' || fragment.startsWith('/');
    const start = this.#named.get(isPointer ? resource : `${resource}#${fragment}`);
    const keys = isPointer ? pointerKeys(fragment) : [];
    const target = keys.reduce((value: Json | undefined, key) => ownMember(value, key), start as Json | undefined);
    if (start === undefined || target === undefined)
      throw unusable('refers to something that is not in this schema', from.path);
    const path = [...(this.nodes.get(start)?.path ?? []), ...keys];
    this.#add(target, { path, base: resource });
    return { schema: target as Schema, path };
  }
}

function address(path: readonly string[]): string {
  return `${defaultBase}#${path.map((key) => `/${encodeURIComponent(key.replaceAll('~', '~0').replaceAll('/', '~1'))}`).join('')}`;
}

/** The keys of a JSON Pointer. */
export function pointerKeys(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function ownMember(value: Json | undefined, key: string): Json | undefined {
  return typeof value === 'object' && value !== null && Object.hasOwn(value, key)
    ? (value as JsonObject)[key]
    : undefined;
}

function resolve(reference: Json, { base, path }: Location): [resource: string, fragment: string] {
  if (typeof reference !== 'string') throw unusable('has a reference that is not a string', path);
  try {
    const [resource = '', fragment = ''] = new URL(reference || '#', base).href.split('#');
    return [resource, decodeURIComponent(fragment)];
  } catch {
    throw unusable('has an $id or a reference that is not a URI', path);
  }
}
