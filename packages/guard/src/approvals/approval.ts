import type { JsonObject } from '@securetoolkit/requests';
import type { Reason } from '../calls/call.js';
import type { TracedValue } from '../flow/origin.js';
import type { Effect } from '../policy/policy.js';

/** Someone whom the host has authenticated. Both names may be any text. */
export interface Person {
  readonly user: string;
  readonly tenant?: string | undefined;
}

export type ApprovalState = 'pending' | 'approved' | 'rejected' | 'withdrawn' | 'expired' | 'voided' | 'spent';

/** A question about one exact call, taken from its challenge. Its text is raw: show it through `present`. */
export interface Approval extends Person {
  /** Names the question. Knowing it approves nothing. */
  readonly id: string;
  readonly state: ApprovalState;
  readonly session: string;
  readonly tool: string;
  readonly effect: Effect;
  readonly args: JsonObject;
  readonly origins: readonly TracedValue[];
  readonly reasons: readonly Reason[];
  /** Milliseconds since 1970. */
  readonly askedAt: number;
  readonly expiresAt: number;
  readonly requiresPasskey: boolean;
  /** A base64url SHA-256 digest of this question and its exact call, which a passkey signs as its challenge. */
  readonly commitment: string;
}

/** A WebAuthn assertion whose signature the host has verified. Every field is base64url. */
export interface PasskeyAssertion {
  readonly credentialId: string;
  readonly clientDataJSON: string;
  readonly authenticatorData: string;
  readonly signature: string;
}

export interface Answer extends Person {
  readonly decision: 'approve' | 'reject';
  /** With `approve`: also trust the call's `trustable` targets for the rest of the session. */
  readonly trust?: boolean | undefined;
  /** Where the person answered, for the audit log. */
  readonly channel?: string | undefined;
  readonly passkey?: PasskeyAssertion | undefined;
}

export type ApprovalErrorCode = 'unknown' | 'passkey-required' | 'invalid-answer' | Exclude<ApprovalState, 'pending'>;

/** An answer that was not taken. Another user's approval is `unknown`, exactly as one that never existed. */
export class ApprovalError extends Error {
  override readonly name = 'ApprovalError';
  readonly code: ApprovalErrorCode;

  constructor(code: ApprovalErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
