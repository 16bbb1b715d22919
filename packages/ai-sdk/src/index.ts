export { describeTools, type ArgumentsOf } from './description.js';
export { guardTools, type GuardedTools, type GuardToolsOptions } from './guard-tools.js';
