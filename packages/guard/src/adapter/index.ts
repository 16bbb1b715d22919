export { describeTool, type FrameworkTool } from './description.js';
export { Gate, type Binding, type Choice, type Attempt, type Proposal, type Question } from './gate.js';
