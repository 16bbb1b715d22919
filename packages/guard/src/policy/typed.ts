import type { Condition, Policy, Rule, ToolPolicy } from './policy.js';

type Item<Value> = Value extends readonly (infer Inner)[] ? NonNullable<Inner> : Value;

/** The dotted paths into a value, through lists. Past five levels any path compiles, and is checked at load. */
export type ArgumentPath<Value, Depth extends unknown[] = []> = unknown extends Value
  ? string
  : Depth['length'] extends 5
    ? string
    : Value extends readonly (infer Inner)[]
      ? ArgumentPath<Inner, [...Depth, 0]>
      : Value extends object
        ? { [Key in keyof Value & string]-?: PathsFrom<Key, Value[Key], [...Depth, 0]> }[keyof Value & string]
        : never;

/** A tool without arguments is often typed `Record<string, never>`, which must not admit every name. */
type PathsFrom<Key extends string, Member, Depth extends unknown[]> = [Member] extends [never]
  ? never
  : Key | `${Key}.${ArgumentPath<Item<Member>, Depth>}`;

/** Paths such as `headers.${string}`, which make an index signature and so need no `?`. */
type Open<Path extends string> = Path extends unknown ? (Record<'.', 0> extends Record<Path, 0> ? Path : never) : never;

type ByPath<Value, Entry> = {
  readonly [Path in Exclude<ArgumentPath<Value>, Open<ArgumentPath<Value>>> | '.']?: Entry;
} & {
  readonly [Path in Open<ArgumentPath<Value>>]: Entry;
};

export type TypedTools<Arguments> = {
  readonly [Name in keyof Arguments]?: Omit<ToolPolicy, 'targets' | 'content' | 'resources'> & {
    readonly targets?: ByPath<Arguments[Name], string>;
    readonly content?: readonly (ArgumentPath<Arguments[Name]> | '.')[];
    readonly resources?: readonly ArgumentPath<Arguments[Name]>[];
  };
};

type TypedConditions<Value> = ByPath<Value, Condition> & {
  readonly $user?: Condition;
  readonly $tenant?: Condition;
  readonly $assurance?: Condition;
  readonly $influenced?: Condition | boolean;
};

type Verb = 'allow' | 'confirm' | 'deny' | 'limit';
type Glob = `${string}${'*' | '?' | '{' | '['}${string}`;

type RuleOn<Selection, Value> = Pick<Rule, 'id' | 'max' | 'per'> & {
  readonly when?: TypedConditions<Value>;
  readonly unless?: TypedConditions<Value>;
  readonly sum?: ArgumentPath<Value>;
} & {
    [Chosen in Verb]: { readonly [Key in Chosen]: Selection } & { readonly [Key in Exclude<Verb, Chosen>]?: never };
  }[Verb];

/** A rule on a list or a glob may name the arguments of any tool; which of them its own tools have is checked at load. */
export type TypedRule<Arguments> =
  | { [Name in keyof Arguments]-?: RuleOn<Name, Arguments[Name]> }[keyof Arguments]
  | RuleOn<Glob | readonly ((keyof Arguments & string) | Glob)[], Arguments[keyof Arguments]>;

/** Types a policy from the tools' arguments. It is the same data as the file, and is checked again when a guard is made. */
export function definePolicy<Arguments = never>(policy: NoInfer<Policy<Arguments>>): Policy {
  return policy as Policy;
}
