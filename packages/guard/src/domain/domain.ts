import {
  createHostCapabilityBoundary,
  roleOfFact,
  validateEntitlementCeiling,
  validateHostAttestation,
  validateHostAuthority,
  validateSecurityScope,
  type AttestedFactClaim,
  type AuthorityRole,
  type EntitlementCeiling,
  type HostAuthority,
  type SecurityScope,
  type ValidatedHostAttestation,
} from '@securetoolkit/attestations';
import { validateEvaluationInput, type EvaluationInput } from '@securetoolkit/evaluation-input';
import type { ValidityWindow } from '@securetoolkit/identifiers';
import {
  validateSecurityContext,
  validateUserIntent,
  type SecurityContext,
  type UserIntentEnvelope,
} from '@securetoolkit/intent';
import {
  validateInfluenceGraph,
  validateInfluenceSet,
  validateProvenanceRecord,
  validateProvenanceSet,
  type InfluenceClaim,
  type ValidatedInfluenceGraph,
  type ValidatedProvenanceRecord,
} from '@securetoolkit/provenance';
import type { CanonicalRequest, ToolDefinitionReference } from '@securetoolkit/requests';
import type { Origins } from '../flow/origin.js';
import type { Identity } from '../session/identity.js';
import type { Influence } from '../session/marks.js';
import { digestOf, subjectId, tenantId } from '../session/names.js';

const daySeconds = 24 * 60 * 60;
/** Long enough for the longest question, and its answer, asked at the end of the day for which a domain serves. */
const validSeconds = 9 * daySeconds;
const boundaryId = 'session';
/** Private data is not untrusted data, so this influence comes with verified provenance. */
const privateRecord = { id: 'private', trusted: true };

/**
 * One session's authority domain: its own boundary, and what has been attested under it. Nothing that a model wrote
 * reaches an authority. What does not depend on the call is attested once.
 */
export class Domain {
  readonly boundary = createHostCapabilityBoundary();
  readonly ceiling: EntitlementCeiling;
  readonly scope: SecurityScope;
  readonly #identity: Identity;
  readonly #validity: ValidityWindow;
  readonly #context: SecurityContext;
  readonly #intents = new WeakMap<ToolDefinitionReference, UserIntentEnvelope>();
  readonly #authorities: Partial<Record<AuthorityRole, HostAuthority>> = {};
  #records: readonly ValidatedProvenanceRecord[] = [];
  #influence: { readonly of: Influence; readonly graph: ValidatedInfluenceGraph } | undefined;

  constructor(identity: Identity, seconds: number) {
    const { user, tenant, conversation, effects, resources, assurance } = identity;
    this.#identity = identity;
    this.#validity = { issuedAt: seconds, notBefore: seconds, expiresAt: seconds + validSeconds };
    this.ceiling = validateEntitlementCeiling({ capabilities: effects, resources });
    this.scope = validateSecurityScope({ subject: subjectId(user), tenant: tenantId(tenant), session: conversation });

    const fact = { version: 1, id: 'context', assurance, methods: [], validity: this.#validity } as const;
    const attestation = this.#attest('context', { kind: 'securityContext', ...fact });
    this.#context = validateSecurityContext(this.#scoped(fact, attestation), { attestation, evaluationTime: seconds });
  }

  servesAt(seconds: number): boolean {
    return seconds - this.#validity.issuedAt < daySeconds;
  }

  input(
    request: CanonicalRequest,
    provenance: Origins['provenance'],
    influence: Influence,
    evaluationTime: number,
  ): EvaluationInput {
    const { tool, resources, assessment } = request;
    const intent = this.#intents.get(tool) ?? this.#captureIntent(tool);
    const records = influence.private ? [this.#recordOf(privateRecord)] : [];
    for (const origin of provenance) records.push(this.#recordOf(origin));
    if (this.#influence?.of !== influence) this.#influence = { of: influence, graph: this.#collect(influence) };

    return validateEvaluationInput(this.boundary, {
      version: 1,
      request,
      tool,
      context: this.#context,
      intent,
      capabilities: intent.capabilities,
      resources,
      provenance: validateProvenanceSet({ scope: this.scope, assessment, records }),
      influence: validateInfluenceSet({ graph: this.#influence.graph, assessment }),
      evaluationTime,
      renewalGeneration: 1,
    });
  }

  #captureIntent(tool: ToolDefinitionReference): UserIntentEnvelope {
    const { tools, effects, resources } = this.#identity;
    const intended = tools?.has(tool.definition.name) === false ? [] : effects;
    const fact = {
      version: 1,
      id: 'intent',
      target: { kind: 'boundedTool', tool },
      capabilities: intended.filter((effect) => (tool.definition.capabilities as readonly string[]).includes(effect)),
      resources,
      validity: this.#validity,
      renewalGeneration: 1,
    } as const;
    const attestation = this.#attest('intent', { kind: 'userIntent', ...fact });
    const intent = validateUserIntent(this.#scoped(fact, attestation), {
      attestation,
      evaluationTime: this.#validity.issuedAt,
    });
    this.#intents.set(tool, intent);
    return intent;
  }

  #recordOf({ id, trusted }: Origins['provenance'][number]): ValidatedProvenanceRecord {
    for (const known of this.#records)
      if (known.id === id && (known.trust === 'hostVerified') === trusted) return known;
    const fact = {
      id,
      source: trusted ? 'applicationState' : 'modelOutput',
      evidenceId: id,
      transformations: [],
    } as const;
    const attestation = trusted ? this.#attest(`provenance-${id}`, { kind: 'provenance', ...fact }) : undefined;
    const record = validateProvenanceRecord(
      { ...fact, attestationId: attestation?.id },
      { scope: this.scope, attestation, evaluationTime: this.#validity.issuedAt },
    );
    this.#records = this.#records.concat(record);
    return record;
  }

  #collect(influence: Influence): ValidatedInfluenceGraph {
    const ids = new Set(influence.sources.map((source) => digestOf('source', source)));
    const records = [...ids].map((id): InfluenceClaim => ({ id, kind: 'externalContent', evidenceId: id, boundaryId }));
    const { id } = privateRecord;
    if (influence.private) records.push({ id, kind: 'toolResult', evidenceId: id, provenanceId: id, boundaryId });

    const influenceIds = records.map((record) => record.id);
    const attestation =
      this.#identity.complete && !influence.partial
        ? this.#attest('influence', { kind: 'influenceCollection', boundaryId, influenceIds })
        : undefined;
    return validateInfluenceGraph(
      {
        records,
        collections: [
          { boundaryId, completeness: attestation ? 'complete' : 'partial', attestationId: attestation?.id },
        ],
      },
      { scope: this.scope, attestations: attestation ? [attestation] : [], evaluationTime: this.#validity.issuedAt },
    );
  }

  /** Each kind of fact has an authority with that one role. */
  #attest(id: string, fact: AttestedFactClaim): ValidatedHostAttestation {
    const role = roleOfFact[fact.kind];
    const issuerId = role.toLowerCase();
    const { boundary, ceiling } = this;
    const authority = (this.#authorities[role] ??= validateHostAuthority(boundary, {
      id: issuerId,
      roles: [role],
      ceiling,
    }));
    const { subject, tenant, session } = this.scope;
    const claim = { id, issuerId, role, subject, tenant, session, validity: this.#validity, fact };
    return validateHostAttestation(authority, claim, this.#validity.issuedAt);
  }

  #scoped<Fact>(
    fact: Fact,
    { id, subject, tenant, session }: ValidatedHostAttestation,
  ): Fact & Record<'subject' | 'tenant' | 'session' | 'attestationId', string> {
    return { ...fact, subject, tenant, session, attestationId: id };
  }
}
