import { storeContract } from '../../test/store-contract.js';
import { memoryStore } from './memory.js';

storeContract('The memory store', async () => {
  const store = memoryStore();
  return () => store;
});
