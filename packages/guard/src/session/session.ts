import type { JsonObject } from '@securetoolkit/requests';
import type { Person } from '../approvals/approval.js';
import type { Call, CallOptions, Executor, Explanation, Outcome, Review } from '../calls/call.js';
import type { Effect } from '../policy/policy.js';

export type Assurance =
  'unknown' | 'unauthenticated' | 'singleFactor' | 'multiFactor' | 'phishingResistant' | 'hardwareBound';

/** Everything here comes from the host, never from the model or from a client's copy of the history. */
export interface SessionOptions extends Person {
  /** Any text. A session is keyed by its id, user and tenant together. */
  readonly id: string;
  readonly assurance?: Assurance | undefined;
  /** `complete` promises that the guard hears of all that the model reads. Otherwise the session starts influenced. */
  readonly coverage?: 'partial' | 'complete' | undefined;
  /** The tools that the user means the agent to use. By default, all that the policy lists. */
  readonly tools?: readonly string[] | undefined;
  readonly effects?: readonly Effect[] | undefined;
  /** Up to 16 identifiers that a tool's `resources` arguments may hold. */
  readonly resources?: readonly string[] | undefined;
  /**
   * For a host that cannot tell where a conversation ends, such as a gateway that restarts. One user's sessions of one
   * lineage share approvals and rejections, and a new one inherits a `private` mark that is under 12 hours old.
   */
  readonly lineage?: string | undefined;
  /** For a host that never hears the user: a rejected call may be asked about again after this long. */
  readonly rejectionSeconds?: number | undefined;
}

/** One conversation. Its state is in the store, so any process can open it again. */
export interface Session extends Person {
  readonly id: string;
  /** Reports what the user typed, and nothing else: a target that stands in it becomes trusted. */
  userSaid(text: string): Promise<void>;
  /** Reports, before the model sees it, anything else that it reads outside `call`. */
  modelRead(source: string, options?: { readonly private?: boolean | undefined }): Promise<void>;
  /**
   * Decides and, if the call may run, runs it once. The same call made again finds its own approval: it stays
   * pending, runs, or is denied, as the person answered.
   */
  call<Result, Args = JsonObject>(
    call: Call,
    execute: Executor<Result, Args>,
    options?: CallOptions<Result>,
  ): Promise<Outcome<Result>>;
  /** Runs the stored call of an approved question, once. */
  resume<Result, Args = JsonObject>(
    approvalId: string,
    execute: Executor<Result, Args>,
    options?: CallOptions<Result>,
  ): Promise<Outcome<Result>>;
  /** As `call`, but stops short of running: for a framework that must pause first. A question is stored and audited. */
  review(call: Call): Promise<Review>;
  /** The decision, rule by rule. It writes nothing. */
  explain(call: Call): Promise<Explanation>;
  marks(): Promise<SessionMarks>;
  /** Starts the 12 hours for which a `private` mark passes to this session's lineage. Stored state stays. */
  close(): Promise<void>;
}

/** What the guard remembers of a session. */
export interface SessionMarks {
  readonly id: string;
  /** Tools and other sources whose untrusted content the model has read. */
  readonly influences: readonly string[];
  readonly private: boolean;
  /** How many pieces of evidence for trusted targets it has gathered. */
  readonly evidence: number;
  readonly updatedAt: number;
}
