import type { PasskeyAssertion } from '../approvals/approval.js';

/** The outcomes that each event can have. A `consumption` is also the record of the decision that let the call run. */
export const auditOutcomes = {
  decision: ['denied'],
  question: ['pending'],
  answer: ['approved', 'rejected', 'withdrawn', 'refused', 'expired', 'voided'],
  consumption: ['allowed', 'confirmed'],
  outcome: ['executed', 'failed'],
  marks: ['reset'],
  passkey: ['enrolled', 'removed'],
} as const;

export type AuditEventName = keyof typeof auditOutcomes;
export type AuditOutcome = (typeof auditOutcomes)[AuditEventName][number];

/** What happened, without any argument or result text. */
export interface AuditFacts {
  readonly event: AuditEventName;
  readonly outcome: AuditOutcome;
  readonly tool?: string | undefined;
  /** Ties a consumption to its outcome. */
  readonly consumption?: string | undefined;
  /** A keyed digest of the tool and its arguments: equal for equal calls, and no use without the key. */
  readonly digest?: string | undefined;
  readonly approval?: string | undefined;
  readonly reasons?: readonly string[] | undefined;
  readonly channel?: string | undefined;
  readonly passkey?: PasskeyAssertion | undefined;
}

export interface AuditRecord extends AuditFacts {
  readonly version: 1;
  readonly chain: number;
  readonly sequence: number;
  /** ISO 8601, in UTC. */
  readonly time: string;
  readonly user: string;
  readonly tenant?: string;
  readonly session?: string;
  readonly mac: string;
}

export interface AuditFilter {
  /** With `tenant` as well (the empty string for none), reading uses an index. */
  readonly user?: string | undefined;
  readonly tenant?: string | undefined;
  readonly tool?: string | undefined;
  readonly outcome?: AuditOutcome | undefined;
  /** Inclusive. */
  readonly since?: Date | undefined;
  /** Exclusive. */
  readonly until?: Date | undefined;
  readonly newestFirst?: boolean | undefined;
}

export interface AuditVerdict {
  readonly records: number;
  /** The first break in each chain. The log is sound when there is none. */
  readonly problems: readonly { readonly chain: number; readonly sequence: number; readonly problem: string }[];
  /** Keep it elsewhere, and give it to a later `verify` to find a cut-off tail. */
  readonly head: string;
}

export interface AuditLog {
  /** Reads in time order. It does not verify. */
  read(filter?: AuditFilter): AsyncIterable<AuditRecord>;
  /** Reads as `read` does, then waits for new records until `signal` aborts. */
  follow(filter: AuditFilter, signal: AbortSignal): AsyncIterable<AuditRecord>;
  verify(earlierHead?: string): Promise<AuditVerdict>;
  /** Removes the records older than `before`, once they verify, and says how many. The rest still verifies. */
  prune(before: Date): Promise<number>;
}
