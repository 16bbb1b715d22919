import { expect, test } from 'vitest';
import { failureOf } from '../../foundation/test/failures.js';
import { ada, createHost, now, validity } from '../test/host.js';
import {
  authorityRoles,
  isAttestedUnder,
  requireAttested,
  sessionIndependent,
  validateHostAttestation,
  validateHostAuthority,
} from './index.js';

const host = createHost();
const authority = host.authorities.delegationAuthority;
const fact = { kind: 'delegation', id: 'assistant' };
const claim = { id: 'a-1', issuerId: authority.issuer.id, role: 'delegationAuthority', ...ada, validity, fact };
const attestation = validateHostAttestation(authority, claim, now);

test.each([
  [{ issuerId: 'other' }, 'mismatch: issuer'],
  [{ role: 'provenanceAuthority' }, 'roleNotHeld: role'],
  [{ fact: { kind: 'influenceCollection', boundaryId: 'b', influenceIds: [] } }, 'wrongRole: fact'],
  [{ fact: { kind: 'confirmation' } }, 'unknownValue: fact'],
  [{ fact: { ...fact, source: 'userInput' } }, 'unknownField: fact'],
  [{ session: undefined }, 'missing: session'],
  [{ revocationReferenceId: 'Not An Id' }, 'invalidIdentifier: revocationReference'],
  [{ validity: { ...validity, expiresAt: now } }, 'expired: attestation'],
  [{ validity: { ...validity, notBefore: now + 1 } }, 'notYetValid: attestation'],
])('an attestation with %j: %s', (change, failure) => {
  expect(failureOf(() => validateHostAttestation(authority, { ...claim, ...change }, now))).toBe(failure);
});

test('holding every role does not let one role attest the fact of another', () => {
  const all = validateHostAuthority(host.boundary, {
    id: 'all',
    roles: authorityRoles,
    ceiling: host.ceiling,
    profile: 'trustedHost',
  });
  const accepted = authorityRoles.filter(
    (role) => failureOf(() => validateHostAttestation(all, { ...claim, issuerId: 'all', role }, now)) === 'accepted',
  );
  expect(accepted).toEqual(['delegationAuthority']);
});

test('the issuer that an attestation shows cannot attest', () => {
  expect(failureOf(() => validateHostAttestation({ issuer: attestation.issuer }, claim, now))).toBe(
    'notSealed: authority',
  );
});

test('an attestation belongs to one boundary', () => {
  expect(isAttestedUnder(attestation, host.boundary)).toBe(true);
  expect(isAttestedUnder(attestation, createHost().boundary)).toBe(false);
  expect(isAttestedUnder({ ...attestation }, host.boundary)).toBe(false);
});

test('session independence matches no session, in either direction', () => {
  const independent = { ...ada, session: sessionIndependent };
  const sessionless = host.attest('a-2', fact, independent);
  expect(failureOf(() => requireAttested(sessionless, fact, independent, now))).toBe('accepted');
  expect(failureOf(() => requireAttested(sessionless, fact, ada, now))).toBe('mismatch: session');
  expect(failureOf(() => requireAttested(attestation, fact, independent, now))).toBe('mismatch: session');
});
