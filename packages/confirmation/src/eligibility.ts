import { brand, readSealed, type Sealed } from '@securetoolkit/foundation';
import type { EpochSeconds } from '@securetoolkit/identifiers';
import { isConfirmationArtifact, type ArtifactBinding, type ConfirmationArtifact } from './artifact.js';
import { checkConfirmation, type ConfirmationExpectations } from './expectations.js';

/** The requirement of one prospective authorization was met at `validatedAt`. It is neither an outcome nor an authorization. */
export interface ConfirmedIssuanceEligibility extends Sealed<'ConfirmedIssuanceEligibility'> {
  readonly validatedAt: EpochSeconds;
}

const eligibility = brand<ConfirmedIssuanceEligibility, ArtifactBinding>();

export const isConfirmedIssuanceEligibility = eligibility.is;

/** For this package alone: the export map keeps it in. */
export const artifactOf = eligibility.reveal;

/** Pure and repeatable: it marks nothing as used. */
export function validateConfirmation(
  artifact: ConfirmationArtifact,
  expectations: ConfirmationExpectations,
  time: EpochSeconds,
): ConfirmedIssuanceEligibility {
  const { binding } = readSealed(artifact, isConfirmationArtifact, 'artifact');
  checkConfirmation(binding, expectations, time);
  return eligibility.seal({ validatedAt: time }, binding);
}
