import { validateSecurityScope } from '@securetoolkit/attestations';
import { validateEvaluationInput, type EvaluationInputClaim } from '@securetoolkit/evaluation-input';
import type { SecurityContextClaim, UserIntentClaim } from '@securetoolkit/intent';
import { validateInfluenceSet, validateProvenanceSet } from '@securetoolkit/provenance';
import type { CanonicalRequest } from '@securetoolkit/requests';
import { createHost, now, type Host } from '../../attestations/test/host.js';
import { emailRequest } from '../../attestations/test/mail.js';
import { buildContext, buildIntent } from '../../intent/test/attested.js';
import { buildGraph, buildRecord, type CollectionSketch, type RecordSketch } from '../../provenance/test/origins.js';

export interface InputSketch {
  /** By default a new host, whose ceiling fits the request. */
  host?: Host;
  request?: CanonicalRequest;
  /** Requested; by default all that the intent has. */
  capabilities?: string[];
  context?: Partial<SecurityContextClaim>;
  intent?: Partial<UserIntentClaim>;
  provenance?: RecordSketch[];
  influence?: CollectionSketch[];
  evaluationTime?: number;
}

/** A consistent claim, with the host under whose boundary it is valid. */
export function sketchInput(sketch: InputSketch = {}) {
  const { request = emailRequest(), evaluationTime = now } = sketch;
  const { tool, resources, assessment } = request;
  const { capabilities } = tool.definition;
  const host = sketch.host ?? createHost({ capabilities, resources });
  const context = buildContext(host, sketch.context);
  const scope = validateSecurityScope({ subject: context.subject, tenant: context.tenant, session: context.session });
  const intent = buildIntent(host, {
    ...scope,
    target: { kind: 'boundedTool', tool },
    capabilities,
    resources,
    ...sketch.intent,
  });
  const records = sketch.provenance?.map((record) => buildRecord(host, record, scope));
  const claim: EvaluationInputClaim = {
    version: 1,
    request,
    tool,
    context,
    intent,
    capabilities: sketch.capabilities ?? intent.capabilities,
    resources,
    provenance: validateProvenanceSet({ scope, assessment, records }),
    influence: validateInfluenceSet({ graph: buildGraph(host, sketch.influence ?? [], scope), assessment }),
    evaluationTime,
    renewalGeneration: intent.renewalGeneration,
  };
  return { host, claim };
}

export function buildInput(sketch: InputSketch = {}) {
  const { host, claim } = sketchInput(sketch);
  return validateEvaluationInput(host.boundary, claim);
}
