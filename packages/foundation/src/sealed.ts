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
  readonly reveal: (value: T) => Hidden;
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

export class Stamp extends Adopt {
  readonly #kind: Kind;
  readonly #hidden: unknown;

  constructor(target: object, kind: Kind, hidden: unknown) {
    super(target);
    this.#kind = kind;
    this.#hidden = hidden;
  }

  static kindOf(value: unknown): Kind | undefined {
    return typeof value === 'object' && value !== null && #kind in value ? value.#kind : undefined;
  }

  static hiddenOf(value: object): unknown {
    return (value as Stamp).#hidden;
  }
}

/** Makes a new sealed type. Two brands never accept each other's values. */
export function brand<T extends Sealed<string>, Hidden = void>(options: BrandOptions<Hidden> = {}): Brand<T, Hidden> {
  const kind: Kind = {
    byIdentity: options.equality === 'identity',
    compared: options.compared ?? ((hidden) => hidden),
  };
  const is = (value: unknown): value is T => Stamp.kindOf(value) === kind;
  return {
    is,
    seal: (fields, hidden) => Object.freeze(new Stamp(fields, kind, hidden)) as unknown as T,
    reveal: (value) => {
      if (!is(value)) throw new TypeError('A brand reveals only its own values.');
      return Stamp.hiddenOf(value) as Hidden;
    },
  };
}
