import { isList, isObject, setMember, type Json } from '../json/json.js';
import { ownMember, unusable, type Node, type SchemaDocument } from './document.js';
import { branchesOf, entriesOf, isNode, schemasIn, type Structure } from './structure.js';

/** Drafts 4, 6 and 2019-09 are read too, as generators still write them. Where they differ, they fail to compile. */
const dialects = /^https?:\/\/json-schema\.org\/(?:draft-0[467]\/|draft\/(?:2019-09|2020-12)\/)?schema#?$/;

const naming = ['$id', '$anchor', '$dynamicAnchor', '$dynamicRef', '$recursiveAnchor', '$recursiveRef'];

/** Rewrites a document, in place, wherever ajv would otherwise misread it. */
export function adaptForAjv(document: SchemaDocument, structure: Structure): void {
  const { $schema } = document.root;
  if ($schema !== undefined && (typeof $schema !== 'string' || !dialects.test($schema))) {
    throw unusable('must name JSON Schema draft-07 or 2020-12', ['$schema']);
  }
  requireStaticReferences(document);
  refuseLoops(document, structure);
  for (const [node, { path }] of document.nodes) {
    refuseMisread(node, path, structure);
    // Every reference becomes a plain pointer, so that ajv and the key rules cannot follow one differently.
    const address = document.targetAddressOf(node);
    if (address !== undefined) node.$ref = address;
    for (const keyword of naming) Reflect.deleteProperty(node, keyword);
    // To JSON Schema these mean nothing. ajv would return a promise, which is truthy, for `$async`, and throws on the others.
    delete node.$async;
    delete node.id;
    if (node.type === undefined || node.nullable !== true) delete node.nullable;
    // A generator that writes both means its pattern: zod's durations and times are wider than the formats of those names.
    if (node.pattern !== undefined) delete node.format;
    checkProtoKey(node);
    checkTagsFirst(node);
  }
}

/** With one anchor of a name, a dynamic reference is an ordinary one. With more, ajv often picks the wrong one. */
function requireStaticReferences(document: SchemaDocument): void {
  const anchors = [...document.nodes.keys()]
    .flatMap((node) => [node.$dynamicAnchor, node.$recursiveAnchor])
    .filter(Boolean);
  if (document.uses('$dynamicRef', '$recursiveRef') && new Set(anchors).size < anchors.length) {
    throw unusable('has two dynamic anchors of one name');
  }
}

/** Recursion is fine as long as it steps into the value. */
function refuseLoops(document: SchemaDocument, structure: Structure): void {
  const finished = new Map<Node, boolean>();
  const visit = (node: Node): void => {
    if (finished.get(node) === false) throw unusable('refers to itself without end', document.nodes.get(node)?.path);
    if (finished.has(node)) return;
    finished.set(node, false);
    [...structure.partsOf(node), ...branchesOf(node), ...schemasIn([node.not])].filter(isNode).forEach(visit);
    finished.set(node, true);
  };
  for (const node of document.nodes.keys()) visit(node);
}

/** ajv would accept values that these schemas rule out. */
function refuseMisread(node: Node, path: readonly string[], structure: Structure): void {
  if (isList(node.required) && node.required.some((name) => typeof name !== 'string'))
    throw unusable('must list names', [...path, 'required']);
  if (ownMember(node.dependencies, '__proto__') !== undefined)
    throw unusable('cannot depend on __proto__', [...path, 'dependencies']);
  const dependsOnItems = (inner: Node): boolean =>
    (inner.contains ?? inner.anyOf ?? inner.oneOf ?? inner.if) !== undefined;
  if (node.unevaluatedItems !== undefined && structure.around([node]).some(dependsOnItems)) {
    throw unusable('cannot be combined with contains, anyOf, oneOf or if', [...path, 'unevaluatedItems']);
  }
}

/** ajv passes over a property named `__proto__`, but not over a pattern that matches it. */
function checkProtoKey(node: Node): void {
  const schema = ownMember(node.properties, '__proto__');
  if (schema !== undefined)
    node.patternProperties = { ...Object.fromEntries(entriesOf(node.patternProperties)), '^(?:__proto__)$': schema };
}

/** A branch of a tagged union then fails at its tag, which is quick and shows which branch was meant. */
function checkTagsFirst(node: Node): void {
  if (!isObject(node.properties)) return;
  const isTag = (schema: Json): boolean =>
    isObject(schema) && (schema.const !== undefined || schema.enum !== undefined);
  const properties: Record<string, Json> = {};
  const entries = Object.entries(node.properties).sort(
    ([, left], [, right]) => Number(isTag(right)) - Number(isTag(left)),
  );
  for (const [name, schema] of entries) setMember(properties, name, schema);
  node.properties = properties;
}
