import type { Condition } from '@securetoolkit/policy';
import type { Effect } from './policy.js';
import type { Path } from './problems.js';

/** A part of the policy, with the way to where it was written. */
export interface Placed {
  readonly at: Path;
}

export interface NamedField extends Placed {
  readonly name: string;
}

export interface FieldCondition extends NamedField {
  readonly condition: Condition;
  /** For an argument that is or may be a path: what stands in for `equals`, `in` and `glob`. */
  readonly asPath?: Pick<Condition, 'as' | 'glob'>;
}

export interface ToolStatement {
  readonly name: string;
  readonly effect: Effect;
  readonly trustedResult: boolean;
  readonly private: boolean;
  readonly neverAsks: boolean;
  readonly targets: readonly (NamedField & { readonly kind: string })[];
  readonly content: readonly NamedField[];
  readonly resources: readonly NamedField[];
  readonly vouches: readonly (NamedField & { readonly kind: string; readonly when: readonly FieldCondition[] })[];
}

export interface RuleStatement extends Placed {
  readonly id: string;
  readonly verb: 'allow' | 'confirm' | 'deny' | 'limit';
  readonly tools: readonly string[];
  /** Those of `tools` that the rule spells out, and does not merely cover with a glob. */
  readonly named: readonly string[];
  readonly when: readonly FieldCondition[];
  readonly unless: readonly FieldCondition[];
  readonly limit: { readonly sum: NamedField | null; readonly max: number; readonly seconds: number } | null;
}

/** What a policy says, whatever its layout: defaults filled in, globs expanded, folders resolved and lists sorted. */
export interface Statement {
  readonly base: string | null;
  readonly tools: readonly ToolStatement[];
  /** Each `name` is a kind. A kind may have several conditions, of which any one is enough. */
  readonly trusted: readonly FieldCondition[];
  readonly rules: readonly RuleStatement[];
  readonly requiresPasskey: boolean;
  readonly questionSeconds: number;
}

export function sortedBy<Key extends string, Item extends Readonly<Record<Key, string>>>(
  key: Key,
  items: readonly Item[],
): Item[] {
  return items.toSorted((left, right) => Number(left[key] > right[key]) - Number(left[key] < right[key]));
}
