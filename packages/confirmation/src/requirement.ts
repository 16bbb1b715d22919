import { needsConfirmation, requireIssuable } from '@securetoolkit/authorization';
import { brand, fail, type Sealed } from '@securetoolkit/foundation';
import type { PolicyDecision } from '@securetoolkit/policy';

/** The fact that this exact decision needs a person's confirmation. It grants nothing and leaves the decision as it was. */
export interface ConfirmationRequirement extends Sealed<'ConfirmationRequirement'> {
  readonly decision: PolicyDecision;
}

const requirement = brand<ConfirmationRequirement>();

export const isConfirmationRequirement = requirement.is;

/** Refuses a denial, an unsupported obligation, and an allow that needs no confirmation. */
export function deriveConfirmationRequirement(decision: PolicyDecision): ConfirmationRequirement {
  requireIssuable(decision);
  if (!needsConfirmation(decision)) fail('confirmationNotRequired', 'decision');
  return requirement.seal({ decision });
}
