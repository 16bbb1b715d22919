import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';
import { CanonicalJson } from '../json/canonical.js';
import { isObject, type JsonObject } from '../json/json.js';
import { Refusal } from '../refusal.js';

/** A tool's schema: copied at once, compiled at first use. */
export class InputSchema {
  readonly document: JsonObject;
  #compiled: ValidateFunction | undefined;

  constructor(source: unknown) {
    const { value } = CanonicalJson.ofValue(source, 'any');
    if (!isObject(value)) throw new Refusal('malformed', 'must be a JSON object');
    this.document = value;
  }

  compile(): ValidateFunction {
    try {
      return (this.#compiled ??= new Ajv2020({ strict: false, logger: false, validateSchema: false }).compile({
        ...this.document,
        $async: false,
      }));
    } catch {
      throw new Refusal('unusableSchema', 'does not compile');
    }
  }

  check(value: JsonObject, _size: number): void {
    if (!this.compile()(value)) throw new Refusal('schemaViolation', 'does not fit the schema');
  }
}
