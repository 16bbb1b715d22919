import { isList, type Json, type JsonObject } from '../json/json.js';
import { Refusal, under } from '../refusal.js';
import { choicesOf, type Applied, type Choice, type Container, type Matches } from './branches.js';
import type { Node, Schema } from './document.js';
import { closesKeys, isNode, itemSchemas, namesOf, opensKeys, type Structure } from './structure.js';

export const undeclared = 'is not an argument of this tool';

/** The schemas that apply at one place in the arguments, and what has been worked out about the places inside it. */
interface Place {
  /** Each node, and whether it is lenient. */
  readonly nodes: ReadonlyMap<Node, boolean>;
  readonly undecided: readonly Choice[];
  readonly decided: Map<string, Place>;
  readonly closed: boolean;
  /** Each declared name, and the place under it once that has been visited. */
  readonly members: Map<string, Place | null>;
  /** The names of every branch, taken or not, by their case-folded form. */
  readonly folded: ReadonlyMap<string, string>;
  readonly items: (Place | undefined)[];
  readonly tupleLength: number;
  readonly hasPatterns: boolean;
  others: Place | undefined;
}

const maxPlaces = 4096;

/**
 * Refuses keys that JSON Schema lets through unchecked, though a tool may still act on them: an undeclared key where the
 * schema lists properties and says nothing of others, and a key that differs from a declared one only by case.
 */
export class DeclaredKeys {
  readonly #structure: Structure;
  readonly #matches: Matches;
  readonly #root: Applied;
  readonly #ids = new Map<Schema, number>();
  readonly #places = new Map<string, Place>();
  #start: Place | undefined;
  #made = 0;
  #complete = true;

  constructor(structure: Structure, matches: Matches) {
    this.#root = { schema: structure.root, lenient: false };
    this.#structure = structure;
    this.#matches = matches;
  }

  /** Returns false if part of the value fits no branch of a union, so that its keys could not be checked. */
  check(value: JsonObject): boolean {
    // Branches combine in very many ways, so what is remembered between calls must be bounded.
    if (this.#made > maxPlaces) [this.#start, this.#made] = [undefined, 0];
    if (this.#start === undefined) this.#places.clear();
    this.#complete = true;
    this.#visit(value, (this.#start ??= this.#placeOf([this.#root])));
    return this.#complete;
  }

  #visit(value: Container, start: Place): void {
    let place = start;
    while (place.undecided.length > 0) {
      const decision = (place.undecided[0] as Choice).decide(value);
      if (decision === undefined) {
        this.#complete = false;
        return;
      }
      place = place.decided.get(decision) ?? this.#decide(place, decision);
    }
    if (place.nodes.size === 0) return;
    if (isList(value)) this.#visitItems(value, place);
    else this.#visitMembers(value, place);
  }

  #visitItems(list: readonly Json[], place: Place): void {
    let index = 0;
    try {
      for (; index < list.length; index++) {
        const item = list[index];
        if (typeof item !== 'object' || item === null) continue;
        const slot = Math.min(index, place.tupleLength);
        this.#visit(item, (place.items[slot] ??= this.#inside(place, (node) => schemasOfItem(node, slot))));
      }
    } catch (error) {
      throw under(error, index);
    }
  }

  #visitMembers(object: JsonObject, place: Place): void {
    let key = '';
    try {
      for (key of Object.keys(object)) {
        const known = place.members.get(key);
        if (known === undefined) this.#requireWelcome(place, key);
        const member = object[key];
        if (typeof member === 'object' && member !== null) this.#visit(member, known ?? this.#memberPlace(place, key));
      }
    } catch (error) {
      throw under(error, key);
    }
  }

  #requireWelcome(place: Place, key: string): void {
    const name = place.folded.size === 0 ? undefined : place.folded.get(fold(key));
    if (name !== undefined && name !== key)
      throw new Refusal('keyCaseMismatch', `must be written ${JSON.stringify(name)}`);
    if (place.closed && !this.#matchesPattern(place, key)) throw new Refusal('undeclaredKey', undeclared);
  }

  #matchesPattern(place: Place, key: string): boolean {
    return (
      place.hasPatterns && [...place.nodes.keys()].some((node) => this.#structure.declaredSchemas(node, key).length > 0)
    );
  }

  #memberPlace(place: Place, key: string): Place {
    const named = place.members.has(key);
    const declared = named || this.#matchesPattern(place, key);
    if (!declared && place.others !== undefined) return place.others;
    const inner = this.#inside(place, (node) => this.#structure.memberSchemas(node, key, declared));
    if (named) place.members.set(key, inner);
    if (!declared) place.others = inner;
    return inner;
  }

  #inside(place: Place, schemasOf: (node: Node) => Schema[]): Place {
    return this.#placeOf(
      [...place.nodes].flatMap(([node, lenient]) => schemasOf(node).map((schema) => ({ schema, lenient }))),
    );
  }

  /** The same schemas give the same place, so a recursive schema has only a few. */
  #placeOf(applied: readonly Applied[]): Place {
    for (const { schema } of applied) if (!this.#ids.has(schema)) this.#ids.set(schema, this.#ids.size);
    const key = applied.map(({ schema, lenient }) => `${this.#ids.get(schema) ?? ''}${lenient ? '?' : ''}`).join();
    return this.#places.getOrInsertComputed(key, () => this.#extend(new Map(), [], applied));
  }

  #decide(place: Place, decision: string): Place {
    const [choice, ...undecided] = place.undecided;
    const next = this.#extend(new Map(place.nodes), undecided, choice?.branches(decision) ?? []);
    place.decided.set(decision, next);
    return next;
  }

  #extend(nodes: Map<Node, boolean>, undecided: Choice[], applied: readonly Applied[]): Place {
    const add = ({ schema, lenient }: Applied): void => {
      if (!isNode(schema) || nodes.get(schema) === false || nodes.get(schema) === lenient) return;
      nodes.set(schema, lenient);
      undecided.push(...choicesOf(schema, lenient, this.#structure, this.#matches));
      for (const part of this.#structure.partsOf(schema)) add({ schema: part, lenient });
    };
    applied.forEach(add);
    this.#made++;
    const all = [...nodes.keys()];
    return {
      nodes,
      undecided,
      decided: new Map(),
      closed: all.some((node) => nodes.get(node) === false && closesKeys(node)) && !all.some(opensKeys),
      members: new Map(all.flatMap(namesOf).map((name) => [name, null])),
      folded: new Map([...this.#structure.around(all), ...all].flatMap(namesOf).map((name) => [fold(name), name])),
      items: [],
      tupleLength: Math.max(0, ...all.map((node) => itemSchemas(node).first.length)),
      hasPatterns: all.some((node) => node.patternProperties !== undefined),
      others: undefined,
    };
  }
}

function schemasOfItem(node: Node, index: number): Schema[] {
  const { first, rest } = itemSchemas(node);
  return index < first.length ? first.slice(index, index + 1) : rest;
}

/** Both directions, since decoders that ignore case also take the Kelvin sign for `k` and the long s for `s`. */
function fold(key: string): string {
  return key.toLowerCase().toUpperCase();
}
