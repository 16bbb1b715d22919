import {
  isHostAttestation,
  readContextFact,
  readScoped,
  requireAttested,
  type Assurance,
  type AuthenticationMethod,
  type ContextFactClaim,
  type Scoped,
  type SecurityScopeClaim,
  type ValidatedHostAttestation,
} from '@securetoolkit/attestations';
import { brand, claimReader, fail, readSealed, requireEqual, type Sealed } from '@securetoolkit/foundation';
import {
  readIdentifier,
  readTime,
  requireFresh,
  type ContextId,
  type DelegationId,
  type EpochSeconds,
  type ValidityWindow,
} from '@securetoolkit/identifiers';

export interface SecurityContextClaim extends Omit<ContextFactClaim, 'kind'>, SecurityScopeClaim {
  readonly attestationId: string;
}

export interface SecurityContextEvidence {
  readonly attestation: ValidatedHostAttestation;
  /** Required when the claim names a delegation, and refused when it does not. */
  readonly delegationAttestation?: ValidatedHostAttestation | undefined;
  readonly evaluationTime: EpochSeconds;
}

/** Who is acting, as the host's authentication authority attested. It holds no credential and grants nothing. */
export interface SecurityContext extends Scoped, Sealed<'SecurityContext'> {
  readonly version: 1;
  readonly id: ContextId;
  readonly assurance: Assurance;
  readonly methods: readonly AuthenticationMethod[];
  readonly delegationId: DelegationId | undefined;
  readonly validity: ValidityWindow;
  readonly attestation: ValidatedHostAttestation;
  readonly delegationAttestation: ValidatedHostAttestation | undefined;
}

const context = brand<SecurityContext>();
const readClaim = claimReader<SecurityContextClaim>('context', [
  'version',
  'id',
  'subject',
  'tenant',
  'session',
  'assurance',
  'methods',
  'delegationId',
  'validity',
  'attestationId',
]);
const readEvidence = claimReader<SecurityContextEvidence>('evidence', [
  'attestation',
  'delegationAttestation',
  'evaluationTime',
]);

export const isSecurityContext = context.is;

export function validateSecurityContext(
  claim: SecurityContextClaim,
  evidence: SecurityContextEvidence,
): SecurityContext {
  const { version, id, subject, tenant, session, assurance, methods, delegationId, validity, attestationId } =
    readClaim(claim);
  const { attestation, delegationAttestation, evaluationTime } = readEvidence(evidence);
  const fact = readContextFact({ version, id, assurance, methods, delegationId, validity });
  const scope = readScoped(subject, tenant, session);
  const time = readTime(evaluationTime, 'evaluationTime');
  const authentication = readSealed(attestation, isHostAttestation, 'attestation');

  requireFresh(fact.validity, time, 'context');
  requireEqual(readIdentifier(attestationId, 'attestation'), authentication.id, 'attestation');
  requireAttested(authentication, fact, scope, time);
  const delegation = readDelegationAttestation(delegationAttestation, fact.delegationId, scope, time);

  return context.seal({
    version: fact.version,
    id: fact.id,
    subject: scope.subject,
    tenant: scope.tenant,
    session: scope.session,
    assurance: fact.assurance,
    methods: fact.methods,
    delegationId: fact.delegationId,
    validity: fact.validity,
    attestation: authentication,
    delegationAttestation: delegation,
  });
}

function readDelegationAttestation(
  value: unknown,
  id: DelegationId | undefined,
  scope: Scoped,
  time: EpochSeconds,
): ValidatedHostAttestation | undefined {
  if (id === undefined) return value === undefined ? undefined : fail('unexpectedAttestation', 'delegation');
  const attestation = readSealed(value, isHostAttestation, 'delegation');
  requireAttested(attestation, { kind: 'delegation', id }, scope, time);
  return attestation;
}
