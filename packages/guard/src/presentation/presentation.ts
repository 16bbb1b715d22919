import type { ApprovalState } from '../approvals/approval.js';
import type { Effect } from '../policy/policy.js';

/** Someone or something that the call acts on, or a link in its content. */
export interface ShownTarget {
  readonly role: 'target' | 'link';
  readonly argument: string;
  readonly value: string;
  /** Where the value came from, in words. */
  readonly origin: string;
  /** Nothing speaks for this value. */
  readonly doubtful: boolean;
  /** An answer with `trust` would cover it. */
  readonly trustable: boolean;
  /** What the value alone does not show, such as a look-alike host name or where a path leads. */
  readonly warnings: readonly string[];
}

export interface ShownArgument {
  readonly name: string;
  /** Show these so that they plainly belong to the value, for example in a box. */
  readonly lines: readonly string[];
  readonly warnings: readonly string[];
}

/**
 * A question, ready to show: plain JSON data in which every string is one line that has been through `visible`. A
 * shortened value says so in an escape of its own, such as `⟨1,200 more characters⟩`.
 */
export interface Presentation {
  readonly id: string;
  readonly state: ApprovalState;
  readonly user: string;
  readonly tenant?: string;
  readonly session: string;
  readonly tool: string;
  readonly effect: Effect;
  /** The effect in words, such as "sends something out". */
  readonly consequence: string;
  /** Doubtful ones first. */
  readonly targets: readonly ShownTarget[];
  /** Says how many targets are left out, and how many of those are doubtful. */
  readonly moreTargets?: string;
  /** The arguments that `targets` does not already show whole. The model wrote them. */
  readonly details: readonly ShownArgument[];
  readonly moreDetails?: string;
  readonly reasons: readonly string[];
  /** Milliseconds since 1970. */
  readonly askedAt: number;
  readonly expiresAt: number;
  /** Something is cut or left out, so offer a way to read it in full. */
  readonly shortened: boolean;
  /** Offer `trust` only when this is true: there is a target to trust, and each such target is shown whole. */
  readonly canTrust: boolean;
  readonly requiresPasskey: boolean;
}
