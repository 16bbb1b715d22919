import type { JsonObject } from '@securetoolkit/requests';
import type { Approval } from '../approvals/approval.js';
import type { TracedValue } from '../flow/origin.js';
import type { Place } from '../policy/policy.js';

/** What a model proposes. */
export interface Call {
  /** With an id, the same call made again within a day gets the stored outcome and runs nothing. */
  readonly id?: string | undefined;
  readonly tool: string;
  /** A JSON object, or JSON text that holds one. Without it, no arguments. */
  readonly args?: unknown;
}

export interface Execution {
  readonly tool: string;
  readonly signal: AbortSignal | undefined;
  /** The same arguments as canonical JSON text (RFC 8785), for a tool that only sends them on. */
  readonly argumentsText: string;
}

/** Runs the tool. It gets its own copy of exactly the arguments that were checked. */
export type Executor<Result, Args = JsonObject> = (args: Args, execution: Execution) => Result | Promise<Result>;

/** What a result means, where that is not plain from the value. */
export interface Reading {
  /** A failed result vouches for nothing. */
  readonly failed: boolean;
  /** What `vouches` reads: a value, or text that is JSON. */
  readonly data: unknown;
}

export interface CallOptions<Result = unknown> {
  /** A call that is aborted before it is consumed does not run. */
  readonly signal?: AbortSignal | undefined;
  /** By default any result is a success and its own data. */
  readonly read?: ((result: Result) => Reading) | undefined;
  /**
   * For a host that closes the guard before it exits: an outcome that only the audit log needs is given just before it is
   * recorded, not after.
   */
  readonly recordLater?: boolean | undefined;
}

export type ReasonCode =
  | 'rule'
  | 'no-rule'
  | 'limit'
  | 'flow'
  | 'unknown-tool'
  | 'invalid-arguments'
  | 'outside-intent'
  | 'protected-path'
  | 'cancelled'
  | 'too-many-questions'
  | 'unknown-approval'
  | 'rejected'
  | 'withdrawn'
  | 'expired'
  | 'voided'
  | 'spent';

/** For the operator and the user, not the model. It holds no argument values. */
export interface Reason {
  readonly code: ReasonCode;
  /** The rule's id for `rule`, `limit` and `flow`; otherwise the code. */
  readonly id: string;
  readonly text: string;
  readonly place?: Place | undefined;
  /** Paths of the arguments that decided. */
  readonly arguments?: readonly string[] | undefined;
}

export interface Executed<Result> {
  readonly status: 'executed';
  readonly result: Result;
  /** True when this is the stored result of an earlier call with the same id. */
  readonly repeated: boolean;
}

export interface Denied {
  readonly status: 'denied';
  readonly reasons: readonly Reason[];
  /** For the model: what it could do instead, without the policy's values. */
  readonly message: string;
}

export interface Pending {
  readonly status: 'pending';
  readonly approval: Approval;
  /** For the model. It names no identifier. */
  readonly message: string;
}

export interface Failed {
  readonly status: 'failed';
  /** True when the tool threw `error`. False when the guard could not do its part, such as writing to the store. */
  readonly ran: boolean;
  readonly error: unknown;
  readonly message: string;
}

/** The call was consumed, but no outcome is on record: it is still running, or its process died. It is never retried. */
export interface Unknown {
  readonly status: 'unknown';
  readonly message: string;
}

export type Outcome<Result> = Executed<Result> | Denied | Pending | Failed | Unknown;

/** `ready` means that `call` has nothing to wait for. It is no permission: `call` checks everything again. */
export type Review = { readonly status: 'ready' } | Denied | Pending | Failed;

export interface RuleVerdict {
  readonly id: string;
  readonly effect: 'allow' | 'confirm' | 'deny' | 'limit' | 'flow';
  readonly place: Place | undefined;
  readonly applies: 'yes' | 'in-doubt' | 'no';
  readonly arguments: readonly string[];
}

export interface Explanation {
  readonly outcome: 'allow' | 'confirm' | 'deny';
  readonly reasons: readonly Reason[];
  /** Every rule that names the tool. */
  readonly rules: readonly RuleVerdict[];
  readonly origins: readonly TracedValue[];
}
