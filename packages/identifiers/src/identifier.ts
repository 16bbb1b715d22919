import { fail, type FailureField } from '@securetoolkit/foundation';

declare const kind: unique symbol;

/** A string of the restricted syntax. Its kind keeps, say, a subject from being passed as a tenant. */
export type Identifier<Kind extends string> = string & { readonly [kind]: Kind };

export type SubjectId = Identifier<'subject'>;
export type TenantId = Identifier<'tenant'>;
export type SessionId = Identifier<'session'>;
export type CapabilityId = Identifier<'capability'>;
export type ResourceId = Identifier<'resource'>;

export const maxIdentifierBytes = 64;

const syntax = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?$/;

/** Accepts 1 to 64 lower-case ASCII letters, digits and inner hyphens, exactly as given: nothing is repaired. */
export function readIdentifier<Kind extends string>(value: unknown, field: FailureField): Identifier<Kind> {
  if (typeof value !== 'string') fail(value === undefined ? 'missing' : 'invalidIdentifier', field);
  if (value.length > maxIdentifierBytes) fail('limitExceeded', field, maxIdentifierBytes);
  if (!syntax.test(value)) fail('invalidIdentifier', field);
  return value as Identifier<Kind>;
}
