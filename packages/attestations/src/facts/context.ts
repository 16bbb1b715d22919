import { claimReader, readChoice, readSet, readVersion } from '@securetoolkit/foundation';
import {
  readIdentifier,
  readOptionalIdentifier,
  readValidityWindow,
  type ContextId,
  type DelegationId,
  type ValidityWindow,
} from '@securetoolkit/identifiers';

export const securityContextVersions = Object.freeze([1] as const);
export const maxAuthenticationMethods = 8;

/** The host's classifications. They have no order: none implies another. */
export const assurances = Object.freeze([
  'unknown',
  'unauthenticated',
  'singleFactor',
  'multiFactor',
  'phishingResistant',
  'hardwareBound',
] as const);
export type Assurance = (typeof assurances)[number];

/** Descriptions only: no assurance is inferred from them. */
export const authenticationMethods = Object.freeze([
  'bearerToken',
  'biometric',
  'clientCertificate',
  'deviceCredential',
  'federated',
  'oneTimeCode',
  'operatingSystemAccount',
  'passkey',
  'password',
  'securityKey',
] as const);
export type AuthenticationMethod = (typeof authenticationMethods)[number];

export interface ContextFactClaim {
  readonly kind: 'securityContext';
  readonly version: 1;
  readonly id: string;
  readonly assurance: Assurance;
  readonly methods: readonly AuthenticationMethod[];
  readonly delegationId?: string | undefined;
  readonly validity: ValidityWindow;
}

export interface ContextFact extends ContextFactClaim {
  readonly id: ContextId;
  readonly delegationId: DelegationId | undefined;
}

export const contextFactKeys = ['kind', 'version', 'id', 'assurance', 'methods', 'delegationId', 'validity'] as const;
const readClaim = claimReader<ContextFactClaim>('fact', contextFactKeys);

export function readContextFact(claim: unknown): ContextFact {
  const { version, id, assurance, methods, delegationId, validity } = readClaim(claim);
  return Object.freeze({
    kind: 'securityContext',
    version: readVersion(version, securityContextVersions),
    id: readIdentifier<'context'>(id, 'context'),
    assurance: readChoice(assurance, assurances, 'assurance'),
    methods: readSet(methods, maxAuthenticationMethods, 'methods', readMethod),
    delegationId: readOptionalIdentifier<'delegation'>(delegationId, 'delegation'),
    validity: readValidityWindow(validity),
  });
}

function readMethod(value: unknown): AuthenticationMethod {
  return readChoice(value, authenticationMethods, 'methods');
}
