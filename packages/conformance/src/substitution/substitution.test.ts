import { equals, ProtocolFailure } from '@securetoolkit/foundation';
import { describe, expect, test } from 'vitest';
import { outcomeOf, sealedTypeOf } from '../../test/seals.js';
import { isReference, leavesOf } from '../vectors/expression.js';
import { readScenario } from '../vectors/files.js';
import { protocol } from '../vectors/protocol.js';
import { namesIn } from '../vectors/scenario.js';

const base = readScenario();

/** Steps 9, 10 and 13, each with the change that gives it the variant's evidence. */
const checks = {
  confirmationCheck: { 'confirmationCheck.artifact': '~artifact' },
  issuanceCheck: { 'issuanceCheck.eligibility': '~eligibility' },
  finalCheck: { 'finalCheck.authorization': '~confirmed' },
};

const vocabularies = Object.values(protocol).filter(Array.isArray);

/** What one literal cannot change: lists, words that bring other fields with them, and the two identities. */
const otherChanges = {
  'the boundary': { boundary: base.expressions.boundary },
  'the confirmation authority': { confirmer: base.expressions.confirmer },
  'a resolved path': { 'request.entries.0.1': '/etc/passwd' },
  'the resource paths': { 'definition.claim.resourcePaths': [] },
  'the requested capabilities': { 'input.claim.capabilities': ['send'] },
  'the intended capabilities': { 'intentTerms.capabilities': ['read', 'send', 'write'] },
  'the target': { 'intentTerms.target': { kind: 'exactRequest', request: '@request' } },
  "an issuer's roles": { 'tracer.claim.roles': ['provenanceAuthority', 'delegationAuthority'] },
  'the coverage': { 'provenance.claim.records': [] },
  'the outcome': { 'policy.claim.rules': ['@allowRule', '@obligeRule'] },
  'the issuance': { 'plan.issuedAt': 1100 },
};

/** Fields that have one possible value, so that a second binding cannot differ in them. */
const constants = /\.(version|consumption|choices|response)$|^ArtifactBinding\.evidence\.role$/;

function sourcesOf(name: string, found = new Set<string>()): Set<string> {
  if (!found.has(name)) for (const next of namesIn(base.expressions[name])) sourcesOf(next, found.add(name));
  return found.add(name);
}

function alternativesTo(literal: unknown): unknown[] {
  if (typeof literal === 'number') return [literal + 1, literal - 1];
  const words = vocabularies.filter((vocabulary) => vocabulary.includes(literal)).flat();
  return [`${literal}-2`, ...words.filter((word) => word !== literal)];
}

function reachesTheEnd(variant: object): boolean {
  return !(outcomeOf(() => base.with({}, variant).lookUp('~validated')) instanceof ProtocolFailure);
}

// Each literal on which the expectations rest, changed alone in a way that a host could really have confirmed.
const literalChanges = [...sourcesOf('kept')]
  .flatMap((name) => leavesOf(base.expressions[name], name))
  .filter(([path, leaf]) => !isReference(leaf) && !path.endsWith('$call'))
  .flatMap(([path, literal]) => {
    const variant = alternativesTo(literal)
      .map((alternative) => ({ [path]: alternative }))
      .find(reachesTheEnd);
    return variant ? [[path, variant]] : [];
  });
const substitutions = [...literalChanges, ...Object.entries(otherChanges)];

describe.each(substitutions)('with %s changed', (_, variant) => {
  function reasonAt(check: string, change: object): string {
    return outcomeOf(() => base.with(change, variant).value(check))?.reason;
  }

  test('all three steps refuse, whichever side or single expectation carries the change', () => {
    const both = base.with({}, variant);
    const [kept, other] = [both.lookUp('@kept'), both.lookUp('~kept')];
    const single = Object.keys(kept)
      .filter((key) => kept[key] !== other[key])
      .map((key) => ({ [`expected.${key}`]: `~kept.${key}` }));

    for (const [check, swapped] of Object.entries(checks)) {
      for (const change of [{ expected: '~kept' }, swapped, ...single])
        expect(reasonAt(check, change), `${check} ${JSON.stringify(change)}`).toMatch(/^(mismatch|foreignBoundary)$/);
      expect(reasonAt(check, { ...swapped, expected: '~kept' })).toBeUndefined();
    }
  });
});

/** Calls `visit` with each field of `value`, named from the sealed type that holds it, and the same field of `other`. */
function compareFields(value, other, visit, name = '', seen = new Set()) {
  if (typeof value !== 'object' || seen.has(value)) return;
  const holder = sealedTypeOf(value) ?? name;
  if (holder !== name) seen.add(value);
  for (const [key, member] of Object.entries(value)) {
    const field = Array.isArray(value) ? holder : `${holder}.${key}`;
    visit(field, member, other?.[key]);
    // A schema is the tool's own document, and one field of the protocol's.
    if (key !== 'inputSchema') compareFields(member, other?.[key], visit, field, seen);
  }
}

test('between them, the substitutions change every field of the consumption binding', () => {
  const { binding } = base.value('validated');
  const unchanged = new Set<string>();
  compareFields(binding, binding, (field) => unchanged.add(field));
  expect([...unchanged]).toEqual(
    expect.arrayContaining(['ArtifactBinding.evidence.subject', 'ValidatedHostAttestation.fact.assurance']),
  );

  for (const [, variant] of substitutions) {
    const other = base.with({}, variant).lookUp('~validated.binding');
    compareFields(binding, other, (field, mine, theirs) => equals(mine, theirs) || unchanged.delete(field));
  }
  expect([...unchanged].filter((field) => !constants.test(field))).toEqual([]);
});
