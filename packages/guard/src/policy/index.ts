export type { CompileOptions, PolicyProblem } from './compiled.js';
export type * from './policy.js';
