export { maxAttestations } from '@securetoolkit/attestations';
export {
  evaluationInputVersions,
  isEvaluatedUnder,
  isEvaluationInput,
  validateEvaluationInput,
  type EvaluationInput,
  type EvaluationInputClaim,
} from './evaluation-input.js';
export { isInfluenced, isTrustedInfluence } from './influenced.js';
export { issuersOf } from './issuers.js';
