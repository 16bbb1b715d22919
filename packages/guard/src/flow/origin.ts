import type { Json } from '@securetoolkit/requests';

/** Why a value is trusted, or that nothing speaks for it. */
export type Origin =
  | { readonly from: 'user' }
  | { readonly from: 'tool'; readonly tool: string }
  | { readonly from: 'policy' }
  | { readonly from: 'choice' }
  | { readonly from: 'unknown' };

/** One value of a call that flow protection looked at. */
export interface TracedValue {
  /** The argument's path, as the policy spells it. */
  readonly argument: string;
  /** A `link` stands in content. An `unlisted` argument is neither a target nor content, and has no `value` here. */
  readonly role: 'target' | 'link' | 'unlisted';
  readonly kind?: string;
  readonly value?: Json;
  /** Where a `path` really leads. */
  readonly resolved?: string;
  readonly origin: Origin;
  /** Whether the person could choose to trust it for the session. */
  readonly trustable?: boolean;
}

export interface Origins {
  readonly values: readonly TracedValue[];
  /** What the guard tells the protocol: a trusted record is attested. The identifiers are a small fixed set. */
  readonly provenance: readonly { readonly id: string; readonly trusted: boolean }[];
}

/** A piece of positive evidence, as it is stored with the session. `value` is in normal form. */
export type EvidenceMark =
  | { readonly from: 'user'; readonly text: string }
  | { readonly from: 'tool'; readonly tool: string; readonly kind: string; readonly value: string }
  | { readonly from: 'choice'; readonly kind: string; readonly value: string };
