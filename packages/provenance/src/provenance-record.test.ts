import { provenanceSources, transformations, validateSecurityScope } from '@securetoolkit/attestations';
import { expect, test } from 'vitest';
import { ada, adaScope as scope, createHost, now, validity } from '../../attestations/test/host.js';
import { emailRequest } from '../../attestations/test/mail.js';
import { failureOf } from '../../foundation/test/failures.js';
import { buildRecord } from '../test/origins.js';
import { validateProvenanceRecord, validateProvenanceSet } from './index.js';

const host = createHost();
const trustOf = (sketch) => buildRecord(host, { id: 'p', ...sketch }).trust;
const eve = validateSecurityScope({ ...ada, subject: 'eve' });

test.each(provenanceSources)('the source %s earns no trust by itself', (source) => {
  expect(trustOf({ source, attestationId: 'absent' })).toBe(source === 'unknown' ? 'unknown' : 'untrusted');
});

test('an attestation upgrades neither an unknown source nor a model', () => {
  const trusts = ['userInput', 'unknown', 'modelOutput'].map((source) => trustOf({ source, attested: true }));
  expect(trusts).toEqual(['hostVerified', 'unknown', 'untrusted']);
});

test('only lineage that takes material away can be verified', () => {
  const verified = transformations.filter(
    (step) => trustOf({ transformations: ['extracted', step, 'filtered'], attested: true }) === 'hostVerified',
  );
  expect(verified).toEqual(['extracted', 'filtered', 'redacted']);
});

const fact = { id: 'p', source: 'localData', evidenceId: 'file', transformations: ['extracted', 'filtered'] };
const attestation = host.attest('a', { kind: 'provenance', ...fact });

test.each([
  ['accepted', {}, {}],
  ['mismatch: fact', { transformations: ['filtered', 'extracted'] }, {}],
  ['mismatch: fact', { evidenceId: 'other' }, {}],
  ['mismatch: attestation', { attestationId: 'other' }, {}],
  ['unexpectedAttestation: provenance', { attestationId: undefined }, {}],
  ['unknownField: provenance', { trust: 'hostVerified' }, {}],
  ['limitExceeded: transformations (limit 8)', { transformations: Array(9).fill('filtered') }, {}],
  ['mismatch: subject', {}, { scope: eve }],
  ['expired: attestation', {}, { evaluationTime: validity.expiresAt }],
])('record case %#: %s', (failure, claimChange, evidenceChange) => {
  const evidence = { scope, attestation, evaluationTime: now, ...evidenceChange };
  expect(failureOf(() => validateProvenanceRecord({ ...fact, attestationId: 'a', ...claimChange }, evidence))).toBe(
    failure,
  );
});

const setOf = (records) => validateProvenanceSet({ scope, assessment: emailRequest().assessment, records });
const recordsOf = (...ids) => ids.map((id) => buildRecord(host, { id }));
const many = (length) => recordsOf(...Array.from({ length }, (_, index) => `p-${index}`));

test('a set is ordered, and its coverage is unknown when provenance is missing', () => {
  expect({ ...setOf(undefined) }).toMatchObject({ coverage: 'unknown', records: [] });
  const { coverage, records } = setOf(recordsOf('b', 'a'));
  expect([coverage, ...records.map(({ id }) => id)]).toEqual(['declared', 'a', 'b']);
});

test.each([
  ['accepted', many(64)],
  ['limitExceeded: provenance (limit 64)', many(65)],
  ['duplicate: provenance', recordsOf('a', 'a')],
  ['notSealed: provenance', [{ ...many(1)[0], trust: 'hostVerified' }]],
  ['mismatch: subject', [buildRecord(host, { id: 'p' }, eve)]],
])('set case %#: %s', (failure, records) => {
  expect(failureOf(() => setOf(records))).toBe(failure);
});
