import { isEvaluationInput, type EvaluationInput } from '@securetoolkit/evaluation-input';
import { claimReader, readChoice, readPositive, readSealed, readVersion } from '@securetoolkit/foundation';
import {
  readIdentifier,
  readTime,
  type AuthorizationId,
  type ConsumptionId,
  type EpochSeconds,
  type ReplayId,
} from '@securetoolkit/identifiers';
import {
  isPolicyDecision,
  isPolicySnapshot,
  type DecisionScope,
  type PolicyDecision,
  type PolicySnapshot,
} from '@securetoolkit/policy';
import { isRegistrySnapshot, readCapabilities, readResources, type RegistrySnapshot } from '@securetoolkit/requests';

export const authorizationVersions = Object.freeze([1] as const);
export const consumptionModes = Object.freeze(['atomicSingleUseRequired'] as const);
export const maxAuthorizationSeconds = 24 * 60 * 60;
export const maxEvaluationAgeSeconds = 8 * 24 * 60 * 60;

/** Everything that an authorization binds. The host keeps its own copy, as what it expects at validation. */
export interface IssuanceClaim {
  readonly version: 1;
  readonly id: string;
  /** The registry and the policy that the host holds to be in force. */
  readonly registry: RegistrySnapshot;
  readonly snapshot: PolicySnapshot;
  readonly input: EvaluationInput;
  readonly decision: PolicyDecision;
  /** Exactly what the policy gives: a narrower scope is refused like a wider one. */
  readonly scope: { readonly capabilities: readonly string[]; readonly resources: readonly string[] };
  readonly renewalGeneration: number;
  readonly issuedAt: EpochSeconds;
  readonly expiresAt: EpochSeconds;
  /** The host's own bounds, in seconds, on `expiresAt - issuedAt` and on the time since evaluation. */
  readonly maxLifetime: number;
  readonly maxEvaluationAge: number;
  readonly replayId: string;
  readonly consumptionId: string;
  readonly consumption: 'atomicSingleUseRequired';
}

/** An issuance claim whose every field is well formed. */
export interface IssuanceTerms extends IssuanceClaim {
  readonly id: AuthorizationId;
  readonly scope: DecisionScope;
  readonly replayId: ReplayId;
  readonly consumptionId: ConsumptionId;
}

const readClaim = claimReader<IssuanceClaim>('authorization', [
  'version',
  'id',
  'registry',
  'snapshot',
  'input',
  'decision',
  'scope',
  'renewalGeneration',
  'issuedAt',
  'expiresAt',
  'maxLifetime',
  'maxEvaluationAge',
  'replayId',
  'consumptionId',
  'consumption',
]);
const readScopeClaim = claimReader<IssuanceClaim['scope']>('effectiveScope', ['capabilities', 'resources']);

export function readTerms(claim: unknown): IssuanceTerms {
  const unchecked = readClaim(claim);
  const version = readVersion(unchecked.version, authorizationVersions);
  const decision = readSealed(unchecked.decision, isPolicyDecision, 'decision');
  return {
    version,
    id: readIdentifier<'authorization'>(unchecked.id, 'authorizationId'),
    registry: readSealed(unchecked.registry, isRegistrySnapshot, 'registry'),
    snapshot: readSealed(unchecked.snapshot, isPolicySnapshot, 'policy'),
    input: readSealed(unchecked.input, isEvaluationInput, 'evaluationInput'),
    decision,
    scope: readScope(unchecked.scope, decision),
    renewalGeneration: readPositive(unchecked.renewalGeneration, 'renewalGeneration'),
    issuedAt: readTime(unchecked.issuedAt, 'issuedAt'),
    expiresAt: readTime(unchecked.expiresAt, 'expiresAt'),
    maxLifetime: readPositive(unchecked.maxLifetime, 'maxLifetime', maxAuthorizationSeconds),
    maxEvaluationAge: readPositive(unchecked.maxEvaluationAge, 'maxEvaluationAge', maxEvaluationAgeSeconds),
    replayId: readIdentifier<'replay'>(unchecked.replayId, 'replayId'),
    consumptionId: readIdentifier<'consumption'>(unchecked.consumptionId, 'consumptionId'),
    consumption: readChoice(unchecked.consumption, consumptionModes, 'consumption'),
  };
}

function readScope(claim: unknown, decision: PolicyDecision): DecisionScope {
  // The decision's own scope is already checked and frozen.
  if (claim === decision.scope) return decision.scope;
  const { capabilities, resources } = readScopeClaim(claim);
  return Object.freeze({ capabilities: readCapabilities(capabilities), resources: readResources(resources) });
}
