export {
  claimReader,
  readChoice,
  readList,
  readPositive,
  readSealed,
  readSet,
  readVersion,
  requireEqual,
  type ItemReader,
  type Unchecked,
} from './claims.js';
export { equals } from './equality.js';
export {
  fail,
  failureFields,
  failureReasons,
  ProtocolFailure,
  type FailureField,
  type FailureReason,
} from './failure.js';
export { brand, type Brand, type BrandOptions, type Fields, type Sealed } from './sealed.js';
