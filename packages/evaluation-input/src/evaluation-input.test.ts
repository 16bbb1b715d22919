import { validateHostAuthority } from '@securetoolkit/attestations';
import { expect, test } from 'vitest';
import { createHost, now, validity } from '../../attestations/test/host.js';
import { emailRequest, listEmail } from '../../attestations/test/mail.js';
import { failureOf } from '../../foundation/test/failures.js';
import { buildContext, buildIntent } from '../../intent/test/attested.js';
import { buildInput, sketchInput } from '../test/inputs.js';
import { isEvaluatedUnder, issuersOf, validateEvaluationInput } from './index.js';

const host = createHost();
const { claim } = sketchInput({ host });
const partsOf = (sketch) => sketchInput({ host, ...sketch }).claim;
const validate = (change) => validateEvaluationInput(host.boundary, { ...claim, ...change });
const until = (expiresAt) => ({ validity: { ...validity, expiresAt } });
const attestedRecords = (length) => Array.from({ length }, (_, index) => ({ id: `p-${index}`, attested: true }));

// Under the same identifier as the claim's own proposal.
const otherProposal = partsOf({ request: emailRequest({ to: 'eve' }) });
const otherSession = partsOf({ context: { session: 'chat-2' } });
const briefHost = {
  ...host,
  attest: (id, fact, overrides) => host.attest(id, fact, { ...overrides, ...until(now + 5) }),
};
const briefProvenance = partsOf({ host: briefHost, provenance: attestedRecords(1) }).provenance;

test.each([
  ['accepted', { request: emailRequest(), capabilities: ['send'], resources: ['outbox'] }],
  ['unsupportedVersion: version', { version: 2 }],
  ['unknownField: evaluationInput', { decision: 'allow' }],
  ['notSealed: intent', { intent: { ...claim.intent } }],
  ['mismatch: tool', { tool: listEmail }],
  [
    'mismatch: target',
    { intent: buildIntent(host, { target: { kind: 'boundedTool', tool: listEmail }, capabilities: ['read'] }) },
  ],
  [
    'mismatch: target',
    { intent: buildIntent(host, { target: { kind: 'exactRequest', request: otherProposal.request } }) },
  ],
  ['accepted', { intent: buildIntent(host, { target: { kind: 'exactRequest', request: emailRequest() } }) }],
  ['mismatch: subject', { context: buildContext(host, { subject: 'eve' }) }],
  ['mismatch: tenant', { intent: buildIntent(host, { tenant: 'other' }) }],
  ['mismatch: session', { intent: buildIntent(host, { session: 'sessionIndependent' }) }],
  ['mismatch: session', { provenance: otherSession.provenance }],
  ['mismatch: session', { influence: otherSession.influence }],
  ['mismatch: assessment', { provenance: otherProposal.provenance }],
  ['mismatch: assessment', { influence: otherProposal.influence }],
  ['mismatch: renewalGeneration', { renewalGeneration: 2 }],
  ['expired: context', { context: buildContext(host, until(now)) }],
  ['expired: intent', { intent: buildIntent(host, until(now)) }],
  ['expired: attestation', { provenance: briefProvenance, evaluationTime: now + 5 }],
  ['notYetValid: context', { evaluationTime: validity.notBefore - 1 }],
  ['foreignBoundary: attestation', { intent: buildIntent(createHost()) }],
  [
    'foreignBoundary: attestation',
    { influence: sketchInput({ influence: [{ completeness: 'complete' }] }).claim.influence },
  ],
  ['mismatch: ceiling', { intent: buildIntent(createHost({ capabilities: ['send'], resources: [] }, host.boundary)) }],
  ['duplicate: attestation', { intent: buildIntent(host, { attestationId: 'authentication' }) }],
  ['accepted', { provenance: partsOf({ provenance: attestedRecords(14) }).provenance }],
  ['limitExceeded: attestation (limit 16)', { provenance: partsOf({ provenance: attestedRecords(15) }).provenance }],
  ['empty: capabilities', { capabilities: [] }],
  ['exceedsDefinition: capabilities', { capabilities: ['write'] }],
  ['exceedsIntent: capabilities', { intent: buildIntent(host, { capabilities: ['read'] }) }],
  ['mismatch: resources', { resources: [] }],
  ['exceedsIntent: resources', { intent: buildIntent(host, { resources: [] }) }],
])('input case %#: %s', (failure, change) => {
  expect(failureOf(() => validate(change))).toBe(failure);
});

test.each([
  ['exceedsCeiling: capabilities', { capabilities: ['read'], resources: ['outbox'] }],
  ['exceedsCeiling: resources', { capabilities: ['read', 'send'], resources: [] }],
])('a low ceiling gives %s', (failure, ceiling) => {
  expect(failureOf(() => buildInput({ host: createHost(ceiling) }))).toBe(failure);
});

test('one issuer identifier cannot name two authorities', () => {
  const twin = createHost(undefined, host.boundary);
  const { id, ceiling } = host.authorities.authenticationAuthority.issuer;
  twin.authorities.intentCaptureAuthority = validateHostAuthority(host.boundary, {
    id,
    roles: ['intentCaptureAuthority'],
    ceiling,
  });
  expect(failureOf(() => validate({ intent: buildIntent(twin) }))).toBe('conflictingIssuer: issuer');
});

test('an input belongs to the boundary that the host supplies', () => {
  const { boundary } = createHost();
  expect(failureOf(() => validateEvaluationInput(boundary, claim))).toBe('foreignBoundary: attestation');
  expect([host.boundary, boundary].map((each) => isEvaluatedUnder(validate(), each))).toEqual([true, false]);
});

test('an input orders every attestation and issuer on which it rests', () => {
  const input = buildInput({
    context: { delegationId: 'assistant' },
    provenance: attestedRecords(2),
    influence: [{ completeness: 'complete' }],
  });
  expect(input.attestations.map(({ id }) => id).join(' ')).toBe(
    'authentication capture delegation origin-p-0 origin-p-1 seen-chat',
  );
  expect(
    issuersOf(input)
      .map(({ id }) => id)
      .join(' '),
  ).toBe('authenticationauthority delegationauthority influencecollector intentcaptureauthority provenanceauthority');
});

test('the evidence lasts as long as its briefest part', () => {
  const changes = [
    { context: buildContext(host, until(now + 3)) },
    { intent: buildIntent(host, until(now + 4)) },
    { provenance: briefProvenance },
  ];
  expect(changes.map((change) => validate(change).evidenceExpiresAt - now)).toEqual([3, 4, 5]);
});
