import { brand, claimReader, fail, type Sealed } from '@securetoolkit/foundation';
import { readIdentifier, type SessionId, type SubjectId, type TenantId } from '@securetoolkit/identifiers';

/** The state of having no session. It matches only itself, and its capital letter keeps it from being an identifier. */
export const sessionIndependent = 'sessionIndependent';

export type SecuritySessionBinding = SessionId | typeof sessionIndependent;

export interface SecurityScopeClaim {
  readonly subject: string;
  readonly tenant: string;
  /** A session identifier, or `sessionIndependent`. */
  readonly session: string;
}

/** Whom a value is about. */
export interface Scoped {
  readonly subject: SubjectId;
  readonly tenant: TenantId;
  readonly session: SecuritySessionBinding;
}

/** A well-formed subject, tenant and session state. It does not prove that anyone signed in. */
export interface SecurityScope extends Scoped, Sealed<'SecurityScope'> {}

const scope = brand<SecurityScope>();
const readClaim = claimReader<SecurityScopeClaim>('securityScope', ['subject', 'tenant', 'session']);

export const isSecurityScope = scope.is;

export function validateSecurityScope(claim: SecurityScopeClaim): SecurityScope {
  const { subject, tenant, session } = readClaim(claim);
  return scope.seal(readScoped(subject, tenant, session));
}

/** Reads the three fields by which a claim says whom it is about. */
export function readScoped(subject: unknown, tenant: unknown, session: unknown): Scoped {
  return {
    subject: readIdentifier<'subject'>(subject, 'subject'),
    tenant: readIdentifier<'tenant'>(tenant, 'tenant'),
    session: session === sessionIndependent ? session : readIdentifier<'session'>(session, 'session'),
  };
}

export function requireSameScope(actual: Scoped, expected: Scoped): void {
  if (actual.subject !== expected.subject) fail('mismatch', 'subject');
  if (actual.tenant !== expected.tenant) fail('mismatch', 'tenant');
  if (actual.session !== expected.session) fail('mismatch', 'session');
}
