export { checkPolicy, type PolicyReport } from './compile.js';
export type { CompileOptions, PolicyProblem } from './compiled.js';
export { parseDuration } from './duration.js';
export type * from './policy.js';
export { describeProblem, PolicyError } from './problems.js';
export { policyJsonSchema } from './shape.js';
export { definePolicy, type ArgumentPath, type TypedRule, type TypedTools } from './typed.js';
