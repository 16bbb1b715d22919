import { equals } from '@securetoolkit/foundation';
import { expect, test } from 'vitest';
import { failureOf } from '../../foundation/test/failures.js';
import { createHost } from '../test/host.js';
import {
  authorityRoles,
  createHostCapabilityBoundary,
  validateEntitlementCeiling,
  validateHostAuthority,
} from './index.js';

const { boundary, ceiling } = createHost();
const claim = { id: 'login', roles: ['authenticationAuthority'], ceiling };

test.each([
  [{ roles: [] }, 'empty: role'],
  [{ roles: ['influenceCollector', 'influenceCollector'] }, 'duplicate: role'],
  [{ roles: ['confirmationAuthority'] }, 'unknownValue: role'],
  [{ roles: authorityRoles }, 'profileRequired: authority'],
  [{ roles: authorityRoles, profile: 'trustedHost' }, 'accepted'],
  [{ ceiling: { ...ceiling } }, 'notSealed: ceiling'],
])('an authority with %j: %s', (change, failure) => {
  expect(failureOf(() => validateHostAuthority(boundary, { ...claim, ...change }))).toBe(failure);
});

test('an authority needs a genuine boundary, and differs under another', () => {
  expect(failureOf(() => validateHostAuthority({}, claim))).toBe('notSealed: boundary');
  const authority = validateHostAuthority(boundary, claim);
  expect(equals(authority, validateHostAuthority(boundary, claim))).toBe(true);
  expect(equals(authority, validateHostAuthority(createHostCapabilityBoundary(), claim))).toBe(false);
});

const ids = (length) => Array.from({ length }, (_, index) => `id-${index}`);

test.each([
  [0, 0, 'empty: capabilities'],
  [64, 1024, 'accepted'],
  [65, 0, 'limitExceeded: capabilities (limit 64)'],
  [1, 1025, 'limitExceeded: resources (limit 1024)'],
])('a ceiling of %i capabilities and %i resources: %s', (capabilities, resources, failure) => {
  expect(
    failureOf(() => validateEntitlementCeiling({ capabilities: ids(capabilities), resources: ids(resources) })),
  ).toBe(failure);
});
