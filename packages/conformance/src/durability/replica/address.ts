import { memoryStore, type Store } from '@securetoolkit/guard';

export type Address =
  | { readonly kind: 'memory' }
  | { readonly kind: 'sqlite'; readonly folder: string; readonly key?: string }
  | { readonly kind: 'postgres'; readonly url: string; readonly key: string };

export async function openStore(address: Address): Promise<Store> {
  if (address.kind === 'memory') return memoryStore();
  if (address.kind === 'sqlite') return (await import('@securetoolkit/store-sqlite')).sqliteStore(address);
  return (await import('@securetoolkit/store-postgres')).postgresStore(address);
}
