export const requestReasons = [
  'invalidToolName',
  'unknownTool',
  'unusableSchema',
  'invalidFieldPath',
  'invalidJsonText',
  'notJson',
  'duplicateKey',
  'unsafeInteger',
  'loneSurrogate',
  'schemaViolation',
  'undeclaredKey',
  'keyCaseMismatch',
] as const;

export const requestFields = [
  'request',
  'tool',
  'toolName',
  'inputSchema',
  'resourcePaths',
  'fieldPath',
  'registry',
  'assessment',
  'arguments',
  'resolvedPaths',
  'json',
] as const;
