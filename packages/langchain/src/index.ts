export { describeTools, type ArgumentsOf } from './description.js';
export { guardTools, type GuardToolsOptions } from './guard-tools.js';
export type { GuardInterrupt } from './interruption.js';
