import { equals } from '@securetoolkit/foundation';
import { expect, test } from 'vitest';
import { adaScope as scope, createHost, now } from '../../attestations/test/host.js';
import { failureOf } from '../../foundation/test/failures.js';
import { buildGraph, influenceClaim } from '../test/origins.js';
import { validateInfluenceGraph } from './index.js';

const host = createHost();
const graphOf = (records, collections = [], attestations = []) =>
  validateInfluenceGraph({ records, collections }, { scope, attestations, evaluationTime: now });
const child = (id, ...parentIds) => influenceClaim(id, { parentIds });
const times = (length, make) => Array.from({ length }, (_, index) => make(`n-${index}`, index));
const roots = times(16, influenceClaimOf);
const fullyLinked = times(8, (id) => child(`child-${id}`, ...roots.map((root) => root.id)));

function influenceClaimOf(id) {
  return influenceClaim(id);
}

test.each([
  ['accepted', [child('a', 'b', 'c'), child('b', 'd'), child('c', 'd'), child('d')]],
  ['accepted', times(64, (id, index) => (index === 63 ? child(id) : child(id, `n-${index + 1}`)))],
  ['limitExceeded: influence (limit 64)', times(65, influenceClaimOf)],
  ['accepted', [...roots, ...fullyLinked]],
  ['limitExceeded: influenceEdges (limit 128)', [...roots, ...fullyLinked, child('last', 'n-0')]],
  ['accepted', times(8, (id) => influenceClaim(id, { boundaryId: id }))],
  ['limitExceeded: collection (limit 8)', times(9, (id) => influenceClaim(id, { boundaryId: id }))],
  ['duplicate: influence', [child('a'), influenceClaim('a', { boundaryId: 'other' })]],
  ['duplicate: parents', [child('a'), child('b', 'a', 'a')]],
  ['selfParent: parents', [child('a', 'a')]],
  ['missingParent: parents', [child('a', 'b')]],
  ['crossBoundaryParent: parents', [child('a', 'b'), influenceClaim('b', { boundaryId: 'other' })]],
  ['cycle: parents', [child('a', 'b', 'root'), child('b', 'c'), child('c', 'a'), child('root')]],
])('graph case %#: %s', (failure, records) => {
  expect(failureOf(() => graphOf(records))).toBe(failure);
});

const complete = { boundaryId: 'chat', completeness: 'complete', attestationId: 'seen' };
const seen = (boundaryId, ...influenceIds) =>
  host.attest('seen', { kind: 'influenceCollection', boundaryId, influenceIds });

test.each([
  ['accepted', [complete], [seen('chat', 'a')]],
  ['missing: attestation', [{ ...complete, attestationId: undefined }], []],
  ['missing: attestation', [complete], []],
  ['mismatch: fact', [complete], [seen('chat')]],
  ['mismatch: fact', [complete], [seen('chat', 'a', 'omitted')]],
  ['mismatch: fact', [complete], [seen('other', 'a')]],
  ['unexpectedAttestation: collection', [{ ...complete, completeness: 'partial' }], []],
  ['unexpectedAttestation: collection', [], [seen('chat', 'a')]],
  ['duplicate: collection', [complete, complete], [seen('chat', 'a')]],
])('completeness case %#: %s', (failure, collections, attestations) => {
  expect(failureOf(() => graphOf([child('a')], collections, attestations))).toBe(failure);
});

test('completeness stays inside its boundary, and is unknown where it is not declared', () => {
  const graph = graphOf([child('a'), influenceClaim('b', { boundaryId: 'browser' })], [complete], [seen('chat', 'a')]);
  expect(
    graph.collections.map((each) => [each.boundaryId, each.completeness, each.records.map(({ id }) => id)]),
  ).toEqual([
    ['browser', 'unknown', ['b']],
    ['chat', 'complete', ['a']],
  ]);
});

test('seeing nothing differs from not knowing', () => {
  expect(
    equals(buildGraph(host, [{ completeness: 'complete' }]), buildGraph(host, [{ completeness: 'unknown' }])),
  ).toBe(false);
});
