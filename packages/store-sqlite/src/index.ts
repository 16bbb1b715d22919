export { sqliteStore, type SqliteStoreOptions } from './store.js';
export { defaultStateFolder } from './state-folder.js';
