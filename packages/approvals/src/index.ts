export type { LinkOptions } from './local/sign-in.js';
export { serveLocally, type LocalOptions, type LocalServer } from './local/server.js';
export { approvalsPage, type PageOptions } from './page.js';
export type { Visitor } from './visit.js';
