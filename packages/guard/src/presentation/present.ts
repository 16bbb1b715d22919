import type { Approval } from '../approvals/approval.js';
import type { Effect } from '../policy/policy.js';
import { presentDetails } from './details.js';
import { Excerpts } from './excerpt.js';
import type { Presentation } from './presentation.js';
import { knownHosts, presentTargets } from './targets.js';
import { visible } from './visible.js';

export interface PresentOptions {
  /** Shortens nothing, however large the call. */
  readonly full?: boolean | undefined;
}

const consequences: Readonly<Record<Effect, string>> = {
  read: 'reads something of yours',
  write: 'changes something of yours',
  send: 'sends something out',
  destructive: 'may do something that cannot be undone',
};

/** What a person must see to judge a question. No label in it is the model's, and the call itself is not changed. */
export function present(approval: Approval, { full = false }: PresentOptions = {}): Presentation {
  const excerpts = new Excerpts(full);
  const known = knownHosts(approval);
  return {
    id: visible(approval.id),
    state: approval.state,
    user: excerpts.line(approval.user, 320),
    ...(approval.tenant ? { tenant: excerpts.line(approval.tenant, 320) } : {}),
    session: excerpts.line(approval.session, 320),
    tool: excerpts.line(approval.tool, 128),
    effect: approval.effect,
    consequence: consequences[approval.effect],
    ...presentTargets(approval.origins, known, excerpts),
    ...presentDetails(approval, known, excerpts),
    reasons: [...new Set(approval.reasons.map(({ text }) => excerpts.line(text, 600)))],
    askedAt: approval.askedAt,
    expiresAt: approval.expiresAt,
    shortened: excerpts.shortened,
    requiresPasskey: approval.requiresPasskey,
  };
}
