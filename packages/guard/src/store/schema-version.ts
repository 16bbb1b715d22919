import { StoreError } from '../errors.js';

export function checkSchemaVersion(store: string, found: number, known: number): void {
  if (found === known) return;
  const advice = found > known ? 'A newer SecureToolKit wrote it: upgrade this one.' : 'Restore it from a backup.';
  throw new StoreError(`${store} has schema version ${found}, and this release reads version ${known}. ${advice}`);
}
