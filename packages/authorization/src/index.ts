export {
  isAuthorization,
  isConsumptionBinding,
  issueAuthorization,
  type Authorization,
  type ConsumptionBinding,
} from './authorization.js';
export { checkIssuance, isIssuanceFacts, requireCurrent, type IssuanceFacts } from './issuance-facts.js';
export { needsConfirmation, requireIssuable, supportedObligations } from './obligations.js';
export {
  authorizationVersions,
  consumptionModes,
  maxAuthorizationSeconds,
  maxEvaluationAgeSeconds,
  type IssuanceClaim,
  type IssuanceTerms,
} from './terms.js';
export {
  isValidatedAuthorization,
  validateAuthorization,
  type AuthorizationExpectations,
  type ValidatedAuthorization,
} from './validation.js';
