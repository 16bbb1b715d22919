export { describeTools, type ArgumentsOf } from './description.js';
export { guardTools, questionFor } from './guard-tools.js';
