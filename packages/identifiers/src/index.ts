export {
  maxIdentifierBytes,
  readIdentifier,
  type CapabilityId,
  type Identifier,
  type ResourceId,
  type SessionId,
  type SubjectId,
  type TenantId,
} from './identifier.js';
export {
  maxEpochSeconds,
  readTime,
  readValidityWindow,
  requireWithin,
  type EpochSeconds,
  type ValidityWindow,
} from './time.js';
