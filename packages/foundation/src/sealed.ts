import { refuse, type FailureField } from './failure.js';

/**
 * Marks a type whose values come from one validator alone. It exists only for the type checker; at run time the
 * proof is the stamp that `brand` checks.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
export declare abstract class Sealed<Name extends string> {
  protected readonly sealedAs: Name;
}

/** The public fields of a sealed type. */
export type Fields<T> = { readonly [Key in keyof T]: T[Key] };

/** The means to make and recognise one sealed type. Its module keeps `seal` and `reveal` to itself. */
export interface Brand<T, Hidden = void> {
  /** True only for a value that this brand sealed. */
  readonly is: (value: unknown) => value is T;
  /**
   * Stamps and freezes `fields`, which must be a fresh object literal whose members are already immutable.
   * `hidden` counts in equality but never shows in JSON or in an inspected value.
   */
  readonly seal: (fields: Fields<T>, hidden: Hidden) => T;
  /** Checks the seal too. Give `field` for a caller's value, which is then refused as `readSealed` would. */
  readonly reveal: (value: T, field?: FailureField) => Hidden;
}

export interface BrandOptions<Hidden> {
  /** `identity` is for a capability, which nothing that merely looks like it may equal. */
  readonly equality?: 'structure' | 'identity';
  /** Selects the hidden content that equality compares, where the rest is derived from it (a compiled schema). */
  readonly compared?: (hidden: Hidden) => unknown;
}

/** One per brand. It never leaves this package, so holding a sealed value gives no means to seal another. */
export interface Kind {
  readonly byIdentity: boolean;
  readonly compared: (hidden: never) => unknown;
}

// Returning the target makes a subclass add its private fields to a plain record, from which no class is reachable.
// eslint-disable-next-line @typescript-eslint/no-extraneous-class
class Adopt {
  constructor(target: object) {
    return target;
  }
}

/**
 * What a sealed value carries. It is one private field, since each costs a slow look-up on values of so many shapes.
 * As a literal, V8 would learn from a session's marks that all last long, and keep each call's evidence for as long.
 */
export class Mark {
  readonly kind: Kind;
  readonly hidden: unknown;

  constructor(kind: Kind, hidden: unknown) {
    this.kind = kind;
    this.hidden = hidden;
  }
}

export class Stamp extends Adopt {
  readonly #mark: Mark;

  constructor(target: object, mark: Mark) {
    super(target);
    this.#mark = mark;
  }

  static markOf(value: unknown): Mark | undefined {
    return typeof value === 'object' && value !== null && #mark in value ? value.#mark : undefined;
  }

  /** The same answer, with one look-up in place of two. It is slow only for a value that has no mark. */
  static expectedMarkOf(value: unknown): Mark | undefined {
    try {
      return (value as Stamp).#mark;
    } catch {
      return undefined;
    }
  }
}

/** Makes a new sealed type. Two brands never accept each other's values. */
export function brand<T extends Sealed<string>, Hidden = void>(options: BrandOptions<Hidden> = {}): Brand<T, Hidden> {
  const kind: Kind = {
    byIdentity: options.equality === 'identity',
    compared: options.compared ?? ((hidden) => hidden),
  };
  const bare = new Mark(kind, undefined);
  return {
    is: (value): value is T => Stamp.expectedMarkOf(value)?.kind === kind,
    seal: (fields, hidden) =>
      Object.freeze(new Stamp(fields, hidden === undefined ? bare : new Mark(kind, hidden))) as unknown as T,
    reveal: (value, field) => {
      const mark = Stamp.expectedMarkOf(value);
      if (mark?.kind === kind) return mark.hidden as Hidden;
      if (field !== undefined) refuse(value, field, 'notSealed');
      throw new TypeError('A brand reveals only its own values.');
    },
  };
}
