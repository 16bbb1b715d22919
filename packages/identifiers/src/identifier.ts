import { fail, type FailureField } from '@securetoolkit/foundation';

declare const kind: unique symbol;

/** A string of the restricted syntax. Its kind keeps, say, a subject from being passed as a tenant. */
export type Identifier<Kind extends string> = string & { readonly [kind]: Kind };

export type SubjectId = Identifier<'subject'>;
export type TenantId = Identifier<'tenant'>;
export type SessionId = Identifier<'session'>;
export type CapabilityId = Identifier<'capability'>;
export type ResourceId = Identifier<'resource'>;
export type AuthorityId = Identifier<'authority'>;
export type AttestationId = Identifier<'attestation'>;
export type ContextId = Identifier<'context'>;
export type DelegationId = Identifier<'delegation'>;
export type IntentId = Identifier<'intent'>;
export type ProvenanceId = Identifier<'provenance'>;
export type InfluenceId = Identifier<'influence'>;
export type CollectionBoundaryId = Identifier<'collectionBoundary'>;
export type EvidenceId = Identifier<'evidence'>;
export type AuthorizationId = Identifier<'authorization'>;
export type ReplayId = Identifier<'replay'>;
export type ConsumptionId = Identifier<'consumption'>;
export type ChallengeId = Identifier<'challenge'>;
export type ConfirmationId = Identifier<'confirmation'>;

export const maxIdentifierBytes = 64;

const syntax = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?$/;

/** Accepts 1 to 64 lower-case ASCII letters, digits and inner hyphens, exactly as given: nothing is repaired. */
export function readIdentifier<Kind extends string>(value: unknown, field: FailureField): Identifier<Kind> {
  if (typeof value !== 'string') fail(value === undefined ? 'missing' : 'invalidIdentifier', field);
  if (value.length > maxIdentifierBytes) fail('limitExceeded', field, maxIdentifierBytes);
  if (!syntax.test(value)) fail('invalidIdentifier', field);
  return value as Identifier<Kind>;
}

/** As `readIdentifier`, where only `undefined` means that there is none. */
export function readOptionalIdentifier<Kind extends string>(
  value: unknown,
  field: FailureField,
): Identifier<Kind> | undefined {
  return value === undefined ? undefined : readIdentifier<Kind>(value, field);
}

/** The key by which a set of records is ordered. */
export function idOf<Id extends string>(record: { readonly id: Id }): Id {
  return record.id;
}
