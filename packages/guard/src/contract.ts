import type { Json } from '@securetoolkit/requests';
import type { Answer, Approval, Person } from './approvals/approval.js';
import type { AuditFacts, AuditLog } from './audit/record.js';
import type { CompileOptions, PolicyProblem } from './policy/compiled.js';
import type { Policy, Tool } from './policy/policy.js';
import type { Session, SessionMarks, SessionOptions } from './session/session.js';
import type { Store } from './store/store.js';

export interface LedgerOptions {
  readonly store: Store;
  /** Milliseconds since 1970. The guard never lets it run backwards. */
  readonly now?: (() => number) | undefined;
}

export interface DocumentUpdate {
  /** By default a document is kept for good. */
  readonly seconds?: number | undefined;
  /** Recorded in the same transaction. */
  readonly audit?: AuditFacts | undefined;
}

/** Small encrypted records of a host's own, one per person and name, such as passkeys. */
export interface Documents {
  get(person: Person, name: string): Promise<Json | undefined>;
  /** Atomic: `change` runs again if another writer came first. It returns `undefined` to remove, and throws to refuse. */
  update(
    person: Person,
    name: string,
    change: (current: Json | undefined) => Json | undefined,
    options?: DocumentUpdate,
  ): Promise<void>;
}

/** What a guard has on record. It needs no policy or tools, so a page or a terminal can answer from another process. */
export interface Ledger {
  /** The person's open questions, oldest first. */
  pending(person: Person): Promise<readonly Approval[]>;
  /** One of the person's questions, in any state, until about a day after it ends. */
  approval(id: string, person: Person): Promise<Approval | undefined>;
  /** Records the answer durably, or throws an `ApprovalError`. Giving the same answer again changes nothing. */
  answer(id: string, answer: Answer): Promise<Approval>;
  /** Takes back a question, or an approval whose call has not run. Throws an `ApprovalError` if it is too late. */
  withdraw(id: string, person: Person): Promise<Approval>;
  /** The person's sessions that have marks, latest first. */
  marks(person: Person): Promise<readonly SessionMarks[]>;
  /** Forgets a session's marks, for a conversation that has really started afresh. False if it has none. */
  resetMarks(sessionId: string, person: Person): Promise<boolean>;
  readonly documents: Documents;
  readonly audit: AuditLog;
  /** Throws if the store cannot be reached. */
  ping(): Promise<void>;
  /** Closes the store too. */
  close(): Promise<void>;
}

export interface GuardOptions extends LedgerOptions, CompileOptions {
  readonly policy: Policy;
  readonly tools: readonly Tool[];
  /** More files that only a read may name, beside the policy file and its lock file. */
  readonly protect?: readonly string[] | undefined;
}

export interface Guard extends Ledger {
  session(options: SessionOptions): Promise<Session>;
  /** The tools that the policy lists and that can be used. Hide the others from the model. */
  readonly tools: readonly Tool[];
  readonly warnings: readonly PolicyProblem[];
  /** Replaces the tools, for open sessions too. Throws a `PolicyError`, and changes nothing, if the policy does not fit. */
  setTools(tools: readonly Tool[]): void;
}
