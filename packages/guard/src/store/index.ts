export type * from './store.js';
export { CommitQueue, type GroupWriter } from './commit-queue.js';
export { parseKey } from './key.js';
export { keyBounds, sequenceBound } from './ranges.js';
export { checkSchemaVersion } from './schema-version.js';
export { planTransaction, type ChainEnd, type Transaction } from './transaction.js';
