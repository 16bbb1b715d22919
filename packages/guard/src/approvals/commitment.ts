import { hash } from 'node:crypto';
import { presentationOf } from '@securetoolkit/confirmation';
import { canonicalize } from '@securetoolkit/requests';
import type { Proposal } from '../calls/propose.js';
import type { Challenge, ChallengeClaims } from '../domain/challenge.js';
import type { Identity } from '../session/identity.js';
import { digestOf } from '../session/names.js';

const changes = {
  policy: 'the policy has changed',
  tool: "the tool's definition has changed",
  intent: 'the session was opened with another assurance or scope',
  paths: 'a path now leads somewhere else',
} as const;

/** Digests of what a question rests on besides its claims. Other tools are no part of it. */
export type Circumstances = Readonly<Record<keyof typeof changes, string>>;

const digests = new WeakMap<object, string>();

function digestOnce(of: object, text: () => string): string {
  return digests.getOrInsertComputed(of, () => digestOf(text()));
}

export function circumstancesOf(
  { assurance, effects, resources }: Identity,
  { policy, tool, paths }: Proposal,
): Circumstances {
  return {
    policy: digestOnce(policy, () => policy.meaning),
    tool: digestOnce(tool, () => canonicalize(JSON.parse(JSON.stringify({ ...tool.given, base: undefined })))),
    intent: digestOf(assurance, effects, resources),
    paths: digestOf(paths),
  };
}

export function changeBetween(then: Circumstances, now: Circumstances): string | undefined {
  const changed = (Object.keys(changes) as (keyof Circumstances)[]).find((part) => then[part] !== now[part]);
  return changed && changes[changed];
}

/** Covers all of a challenge but its domain, so it is equal in two processes exactly when they built the same question. */
export function commitmentOf({ sealed }: Challenge, claims: ChallengeClaims, circumstances: Circumstances): string {
  const { tenant, session } = sealed.binding.prospective.input.context;
  // The arguments are already in canonical order.
  return hash(
    'sha256',
    JSON.stringify([1, tenant, session, presentationOf(sealed), claims, circumstances]),
    'base64url',
  );
}
