import type { EvaluationInput } from '@securetoolkit/evaluation-input';
import type { PolicySnapshot } from '@securetoolkit/policy';
import type { FieldPath, Json, ToolDefinitionReference } from '@securetoolkit/requests';
import type { Person } from '../approvals/approval.js';
import type { Effect, Place, Tool } from './policy.js';

export interface Field {
  /** As the policy spells it. */
  readonly name: string;
  readonly path: FieldPath;
}

export interface Target extends Field {
  readonly kind: string;
}

export interface Vouch extends Target {
  /** Conditions on fields of the same result, each of which must hold for certain. */
  readonly when: readonly (Field & { readonly holds: (value: Json) => boolean })[];
}

/** A rule as its author knows it. */
export interface WrittenRule {
  readonly id: string;
  readonly place: Place | undefined;
}

export interface Limit extends WrittenRule {
  readonly sum: Field | undefined;
  readonly max: number;
  readonly seconds: number;
  /** Whether the call counts towards this limit. Doubt counts. */
  readonly applies: (input: EvaluationInput) => boolean;
}

export interface CompiledTool {
  readonly name: string;
  readonly given: Tool;
  /** Its one capability is its effect. */
  readonly reference: ToolDefinitionReference;
  readonly effect: Effect;
  readonly trustedResult: boolean;
  readonly private: boolean;
  readonly neverAsks: boolean;
  readonly targets: readonly Target[];
  readonly content: readonly Field[];
  readonly vouches: readonly Vouch[];
  /** Every argument that is a `path` target or that a rule tests as a path: the guard resolves these. */
  readonly pathFields: readonly Field[];
  /** Absolute. */
  readonly base: string | undefined;
  readonly limits: readonly Limit[];
}

export interface PolicyProblem {
  readonly message: string;
  readonly path: readonly (string | number)[];
  readonly place: Place | undefined;
}

export interface CompiledPolicy {
  /**
   * The policy by which this person's calls are decided. The protocol sees only digests of names, so a policy that reads
   * the names themselves is compiled for each person, and allows nothing until it is. Any other gives itself.
   */
  readonly forPerson: (person: Person) => CompiledPolicy;
  /** The author's rules and those of flow protection. */
  readonly snapshot: PolicySnapshot;
  /** Canonical text of all that the policy means: equal for equal policies, whatever their layout. */
  readonly meaning: string;
  /** The tools that the policy lists and that can be used. */
  readonly tools: ReadonlyMap<string, CompiledTool>;
  /** The author's rules, by their identifier in the snapshot. */
  readonly rules: ReadonlyMap<string, WrittenRule>;
  /** Whether `trusted` covers the value for certain. A `path` is given resolved. */
  readonly trusts: (kind: string, value: Json) => boolean;
  readonly requiresPasskey: boolean;
  /** How long a question stays open: a day unless the policy says, and a week at most. */
  readonly questionSeconds: number;
  readonly warnings: readonly PolicyProblem[];
}

export interface CompileOptions {
  /** For tools that come and go: a listed tool that is missing or broken is a warning, and disables that tool alone. */
  readonly toolsMayChange?: boolean | undefined;
  /** Compiles every listed tool's schema now, instead of at its first call. */
  readonly eager?: boolean | undefined;
}
