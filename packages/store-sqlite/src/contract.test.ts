import { storeContract } from '../../guard/test/store-contract.js';
import { temporaryFolder } from '../test/folder.js';
import { sqliteStore } from './store.js';

storeContract('SQLite', async () => {
  const folder = temporaryFolder();
  return () => sqliteStore({ folder });
});
