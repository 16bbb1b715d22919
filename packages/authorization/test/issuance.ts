import type { IssuanceClaim } from '@securetoolkit/authorization';
import { validateEvaluationInput } from '@securetoolkit/evaluation-input';
import { evaluatePolicy, validatePolicySnapshot, type Rule } from '@securetoolkit/policy';
import { now } from '../../attestations/test/host.js';
import { sketchInput, type InputSketch } from '../../evaluation-input/test/inputs.js';

const tools = ['send_email'];

export const allow: Rule = { id: 'everyday', effect: 'allow', tools };
export const confirm: Rule = { id: 'ask-first', effect: 'confirm', tools };
export const deny: Rule = { id: 'never', effect: 'deny', tools };

export function oblige(obligation: string): Rule {
  return { id: 'obliged', effect: 'oblige', tools, obligations: [obligation] };
}

/** A consistent issuance claim for whatever `rules` decide, with the host under whose boundary it is valid. */
export function sketchIssuance(rules: Rule[] = [allow], sketch: InputSketch = {}) {
  const { host, claim: inputClaim } = sketchInput(sketch);
  const input = validateEvaluationInput(host.boundary, inputClaim);
  const snapshot = validatePolicySnapshot({ version: 1, id: 'policy-1', rules });
  const decision = evaluatePolicy(snapshot, input);
  const claim: IssuanceClaim = {
    version: 1,
    id: 'authorization-1',
    registry: input.tool.registry,
    snapshot,
    input,
    decision,
    scope: decision.scope,
    renewalGeneration: input.renewalGeneration,
    issuedAt: now + 10,
    expiresAt: now + 70,
    maxLifetime: 60,
    maxEvaluationAge: 3600,
    replayId: 'replay-1',
    consumptionId: 'consumption-1',
    consumption: 'atomicSingleUseRequired',
  };
  return { host, boundary: host.boundary, claim };
}
