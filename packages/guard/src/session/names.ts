import { hash } from 'node:crypto';
import type { Person } from '../approvals/approval.js';
import { InputError } from '../errors.js';

const maxNameLength = 4096;

/** A protocol identifier for any names. JSON keeps the parts apart, and keeps lone surrogates distinct. */
export function digestOf(...names: readonly unknown[]): string {
  // A slice of the whole digest's text would keep all of it in memory, a dozen times in each session.
  return hash('sha256', JSON.stringify(names), 'buffer').toString('hex', 0, 20);
}

export function subjectId(user: string): string {
  return digestOf('user', user);
}

/** No tenant is the tenant with the empty name. */
export function tenantId(tenant = ''): string {
  return digestOf('tenant', tenant);
}

/** Stands for a person in the store's keys. */
export function ownerOf({ user, tenant }: Person): string {
  return digestOf('owner', readName(tenant ?? '', 'tenant', 0), readName(user, 'user'));
}

/** A missing name would make strangers share a session, so it is never given a default. */
export function readName(value: unknown, what: string, least = 1): string {
  if (typeof value === 'string' && value.length >= least && value.length <= maxNameLength) return value;
  throw new InputError(`The ${what} must be text of ${least} to ${maxNameLength} characters.`);
}
