import { needsConfirmation } from '@securetoolkit/authorization';
import { evaluatePolicy, type PolicyDecision } from '@securetoolkit/policy';
import type { Domain } from '../domain/domain.js';
import type { Origins } from '../flow/origin.js';
import { traceOrigins } from '../flow/trace.js';
import type { Sheet } from '../session/marks.js';
import type { SessionState } from '../session/state.js';
import type { Expectation } from '../store/store.js';
import { secondsOf } from '../vault/clock.js';
import type { Denied } from './call.js';
import type { Proposal } from './propose.js';
import { policyDenial, reasonsOf } from './reasons.js';

/** What the protocol says of a proposal, given the session's marks as this process knows them. */
export interface Decided {
  readonly outcome: 'allow' | 'confirm' | 'deny';
  readonly proposal: Proposal;
  readonly decision: PolicyDecision;
  readonly origins: Origins;
  readonly domain: Domain;
  readonly sheet: Sheet;
  /** That the marks have not changed since. */
  readonly marks: Expectation;
  readonly time: number;
}

export function decide(session: SessionState, proposal: Proposal): Decided {
  const { policy, tool, request } = proposal;
  const { sheet, expectation: marks } = session.marks;
  const time = session.vault.clock.now();
  const domain = session.domainAt(secondsOf(time));

  const origins = traceOrigins(tool, request, session.log.evidence, policy);
  const decision = evaluatePolicy(policy.snapshot, domain.input(request, origins.provenance, sheet, secondsOf(time)));
  const outcome = decision.outcome === 'deny' ? 'deny' : needsConfirmation(decision) ? 'confirm' : 'allow';
  return { outcome, proposal, decision, origins, domain, sheet, marks, time };
}

export function denialOf({ proposal, decision, origins }: Decided): Denied {
  return policyDenial(proposal.tool, reasonsOf(proposal.policy, decision, origins));
}
