import { canonicalOfValue } from '../json/canonical.js';
import { isObject, type JsonObject } from '../json/json.js';
import { Refusal } from '../refusal.js';
import { DeclaredKeys } from './declared-keys.js';
import { SchemaDocument, unusable } from './document.js';
import { Structure } from './structure.js';
import { Validator } from './validator.js';
import { refusalFor } from './violation.js';

interface Compiled {
  readonly validator: Validator;
  readonly keys: DeclaredKeys;
}

const documents = new WeakSet<object>();

/** A checked, deeply frozen copy of a schema. One that was made here needs no second. */
export function documentOf(source: unknown): JsonObject {
  if (documents.has(source as object)) return source as JsonObject;
  const { value } = canonicalOfValue(source, 'document');
  if (!isObject(value)) throw new Refusal('malformed', 'must be a JSON object');
  documents.add(value);
  return value;
}

/** A tool's schema. It is copied at once but compiled at first use, so that registering hundreds of tools is cheap. */
export class InputSchema {
  readonly document: JsonObject;
  #compiled: Compiled | Refusal | undefined;

  constructor(source: unknown) {
    this.document = documentOf(source);
  }

  compile(): Compiled {
    this.#compiled ??= compile(this.document);
    if (this.#compiled instanceof Refusal) throw this.#compiled;
    return this.#compiled;
  }

  check(value: JsonObject): void {
    const { validator, keys } = this.compile();
    try {
      // Keys come first: a misspelt key says more than the required one that is therefore missing.
      const keysChecked = keys.check(value);
      const violation = validator.violation(value);
      if (violation !== undefined) throw refusalFor(violation, value);
      if (!keysChecked) throw new Refusal('schemaViolation', 'does not fit the schema');
    } catch (error) {
      // Such as a chain of references too long for the stack.
      throw error instanceof Refusal ? error : unusable('cannot be applied');
    } finally {
      validator.forget();
    }
  }
}

function compile(source: JsonObject): Compiled | Refusal {
  try {
    const document = new SchemaDocument(source);
    const structure = new Structure(document);
    const validator = new Validator(document, structure);
    return { validator, keys: new DeclaredKeys(structure, (schema, value) => validator.matches(schema, value)) };
  } catch (error) {
    return error instanceof Refusal ? error : unusable(`does not compile: ${(error as Error).message}`);
  }
}
