import type { CodeKeywordDefinition, ErrorObject, SchemaValidateFunction, ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { isList, type Json } from '../json/json.js';
import { adaptForAjv } from './adapt.js';
import { defaultBase, type Node, type Schema, type SchemaDocument } from './document.js';
import { assertedFormats } from './formats.js';
import { containsKeyword, replacedKeywords } from './keywords.js';
import { isNode, type Structure } from './structure.js';
import { mostTelling } from './violation.js';

const rememberedRef = 'securetoolkit:ref';
const revisiting = [
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'if',
  'contains',
  'patternProperties',
  'dependentSchemas',
  'dependencies',
];

/** JSON Schema validation for one document. It has an ajv of its own, so no `$id` of one tool can reach another. */
export class Validator {
  readonly #document: SchemaDocument;
  /** What the remembered references lead to. */
  readonly #targets: readonly Node[];
  #ajv: Ajv2019 | Ajv2020 | undefined;
  readonly #compiled = new Map<Node, ValidateFunction>();
  readonly #root: ValidateFunction;
  /** For the current arguments: each remembered reference's target, then each value, and its error if it has one. */
  readonly #verdicts = new Map<Node, Map<Json, ErrorObject | null>>();

  constructor(document: SchemaDocument, structure: Structure) {
    this.#document = document;
    adaptForAjv(document, structure);
    this.#targets = this.#rememberReferences(structure);
    this.#root = this.#compile(document.root);
    // ajv does not see these from the root, and a fault in one must not wait for the call that reaches it.
    const contained = [...document.nodes.keys()].map((node) => (node.contains ?? true) as Schema).filter(isNode);
    for (const node of [...this.#targets, ...contained]) this.#compile(node);
    // An ajv is far larger than what it compiles, and only the branches of a union need one again.
    this.#ajv = undefined;
  }

  violation(value: Json): ErrorObject | undefined {
    return this.#root(value) ? undefined : mostTelling(this.#root.errors ?? []);
  }

  matches(schema: Schema, value: Json): boolean {
    return isNode(schema) ? this.#compile(schema)(value) : schema;
  }

  /** Lets go of the arguments just checked. */
  forget(): void {
    if (this.#verdicts.size > 0) this.#verdicts.clear();
  }

  #compile(node: Node): ValidateFunction {
    let validate = this.#compiled.get(node);
    if (validate === undefined) {
      this.#ajv ??= this.#openAjv();
      validate = this.#ajv.getSchema(this.#document.addressOf(node)) as ValidateFunction;
      this.#compiled.set(node, validate);
    }
    return validate;
  }

  /**
   * Two branches that both recurse would double the work at each level of the arguments. So, where a value can be
   * visited twice, a reference that leads to another is followed by a keyword that checks each value once.
   */
  #rememberReferences(structure: Structure): Node[] {
    const document = this.#document;
    const nodes = [...document.nodes.keys()];
    const referring = document.uses(...revisiting) ? nodes.filter((node) => node.$ref !== undefined) : [];
    const addresses = referring.map((node) => `${document.addressOf(node)}/`);
    // Only ajv's own `$ref` tells an `unevaluated` keyword what was evaluated.
    const watched = new Set(
      structure.around(nodes.filter((node) => (node.unevaluatedItems ?? node.unevaluatedProperties) !== undefined)),
    );
    const targets: Node[] = [];
    for (const node of referring) {
      const target = document.targetOf(node) ?? true;
      if (!isNode(target) || watched.has(node)) continue;
      const inside = `${document.addressOf(target)}/`;
      if (!addresses.some((address) => address.startsWith(inside))) continue;
      delete node.$ref;
      node[rememberedRef] = targets.push(target) - 1;
    }
    return targets;
  }

  #openAjv(): Ajv2019 | Ajv2020 {
    const follow: SchemaValidateFunction = (index: number, value: Json, _, context) => {
      const error = this.#verdict(this.#targets[index] as Node, value, context);
      // ajv adds to the errors that it is handed, so it gets a copy.
      follow.errors = error === null ? [] : [{ ...error }];
      return error === null;
    };
    const ajv = createAjv(this.#document, (schema, value) => this.matches(schema, value));
    ajv.addKeyword({ keyword: rememberedRef, validate: follow }).addSchema(this.#document.root, defaultBase);
    return ajv;
  }

  #verdict(target: Node, value: Json, context: Parameters<ValidateFunction>[1]): ErrorObject | null {
    const verdicts = this.#verdicts.getOrInsertComputed(target, () => new Map());
    let verdict = verdicts.get(value);
    if (verdict === undefined) {
      const validate = this.#compile(target);
      verdict = validate(value, context) ? null : mostTelling(validate.errors ?? []);
      if (typeof value === 'object' && value !== null) verdicts.set(value, verdict);
    }
    return verdict;
  }
}

function createAjv(document: SchemaDocument, matches: (schema: Schema, value: Json) => boolean): Ajv2019 | Ajv2020 {
  // Half of real tools name no dialect. The two differ in how they write tuples, so that decides.
  const hasOldTuples = [...document.nodes.keys()].some((node) => isList(node.items));
  const ajv = new (hasOldTuples ? Ajv2019 : Ajv2020)({
    meta: false,
    validateSchema: false,
    strict: false,
    logger: false,
    ownProperties: true,
    formats: assertedFormats(),
    code: { regExp: Object.assign((source: string) => document.pattern(source), { code: 'pattern' }) },
  });
  // These classes always track what was evaluated, which makes a union try every branch.
  ajv.opts.unevaluated = document.uses('unevaluatedItems', 'unevaluatedProperties');
  // Added again, `required` comes after `properties`, so that a branch of a tagged union fails at its tag.
  const required = ajv.getKeyword('required') as CodeKeywordDefinition & { keyword: string };
  for (const definition of [...replacedKeywords, containsKeyword(matches), required])
    ajv.removeKeyword(definition.keyword).addKeyword(definition);
  return ajv;
}
