export { parseEmail, type ParsedEmail } from './addresses/email.js';
export { isInside, parsePath, type ParsedPath } from './addresses/path.js';
export { parseUrl, type ParsedUrl } from './addresses/url.js';
export type { Clause } from './clause.js';
export type { Condition, Scalar } from './conditions/condition.js';
export { compileCondition } from './conditions/field-test.js';
export { compileNameGlob } from './conditions/glob.js';
export {
  evaluatePolicy,
  isPolicyDecision,
  type DecisionScope,
  type PolicyDecision,
  type PolicyOutcome,
} from './decision.js';
export { explainPolicy, type ClauseExplanation, type RuleExplanation } from './explanation.js';
export { policyLimits } from './limits.js';
export type { Rule, RuleEffect, RuleScope } from './rule.js';
export {
  isPolicySnapshot,
  policyVersions,
  validatePolicySnapshot,
  type PolicySnapshot,
  type PolicySnapshotClaim,
} from './snapshot.js';
