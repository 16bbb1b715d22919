import { fail, readSealed } from '@securetoolkit/foundation';
import { isPolicyDecision, type PolicyDecision } from '@securetoolkit/policy';

/** The obligations that the protocol knows how to meet. A decision with any other can never be issued. */
export const supportedObligations = Object.freeze(['requireConfirmation'] as const);

/** Refuses a decision that nothing, not even a person's confirmation, can turn into an authorization. */
export function requireIssuable(decision: PolicyDecision): void {
  const { outcome, obligations } = readSealed(decision, isPolicyDecision, 'decision');
  if (outcome === 'deny') fail('denied', 'decision');
  for (let index = 0; index < obligations.length; index++) {
    if (obligations[index] !== 'requireConfirmation') fail('unsupportedObligation', 'obligations');
  }
}

/** Whether the decision asks for confirmation, by its outcome or by an obligation on an allow. */
export function needsConfirmation(decision: PolicyDecision): boolean {
  const { outcome, obligations } = readSealed(decision, isPolicyDecision, 'decision');
  return outcome === 'requireConfirmation' || (outcome === 'allow' && obligations.includes('requireConfirmation'));
}
