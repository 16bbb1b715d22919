export const claimReasons = [
  'missing',
  'malformed',
  'unknownField',
  'unknownValue',
  'unsupportedVersion',
  'notSealed',
  'limitExceeded',
  'empty',
  'duplicate',
  'invalidIdentifier',
  'invalidTime',
  'invalidTimeOrder',
  'notYetValid',
  'expired',
  'mismatch',
] as const;

export const claimFields = [
  'version',
  'subject',
  'tenant',
  'session',
  'capabilities',
  'resources',
  'validity',
  'evaluationTime',
] as const;
