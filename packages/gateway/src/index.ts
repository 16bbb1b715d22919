export { listServerTools, toolsForGuard, type ServerTools, type ToolDefinition } from './servers/listing.js';
export type { ServerChoice } from './servers/server.js';
