export { describeTool, type FrameworkTool } from './description.js';
export {
  Gate,
  type Binding,
  type Choice,
  type Attempt,
  type Proposal,
  type Question,
  type RunOptions,
} from './gate.js';
export { readMcpResult } from './results.js';
