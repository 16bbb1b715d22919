import { expect, it } from 'vitest';
import { failureOf } from '../../foundation/test/failures.js';
import { snapshotOf, type RuleSketch } from '../test/deciding.js';
import { policyLimits, validatePolicySnapshot } from './index.js';

it.each([
  [{ effect: 'permit' }, 'unknownValue: rules'],
  [{ effect: 'allow', id: 'Not An Id' }, 'invalidIdentifier: rules'],
  [{ effect: 'allow', tools: [] }, 'empty: rules'],
  [{ effect: 'allow', tools: ['a', 'a'] }, 'duplicate: rules'],
  [{ effect: 'allow', if: [] }, 'unknownField: rules'],
  [{ effect: 'deny', unless: [] }, 'empty: condition'],
  [{ effect: 'allow', when: [{ influenced: true, influence: 'page' }] }, 'unknownField: condition'],
  [{ effect: 'allow', when: [{ argument: 'a..b', is: { equals: 1 } }] }, 'invalidFieldPath: fieldPath'],
  [
    { effect: 'allow', when: Array(policyLimits.clauses + 1).fill({ influenced: true }) },
    'limitExceeded: condition (limit 64)',
  ],
  [{ effect: 'allow', obligations: ['log'] }, 'unknownField: obligations'],
  ...['Log', 'log!', 'a'.repeat(65), ['log']].map((name) => [
    { effect: 'oblige', obligations: [name] },
    'malformed: obligations',
  ]),
  [{ effect: 'allow', when: [{ if: 1 }] }, 'unknownField: condition'],
  [{ effect: 'allow', when: [{ context: 'session', is: { equals: 1 } }] }, 'unknownValue: condition'],
  [{ effect: 'allow', when: [{ provenance: 'A', trust: 'unknown' }] }, 'invalidIdentifier: condition'],
  [{ effect: 'allow', when: [{ provenance: 'a', trust: 'trusted' }] }, 'unknownValue: condition'],
  [{ effect: 'allow', when: [{ influence: 'A' }] }, 'invalidIdentifier: condition'],
  [{ effect: 'allow', when: [{ influenced: 'no' }] }, 'unknownValue: condition'],
  [{ effect: 'allow', scope: { tools: [] } }, 'unknownField: ruleScope'],
  [{ effect: 'allow', scope: { capabilities: ['*'] } }, 'invalidIdentifier: ruleScope'],
  [{ effect: 'allow', scope: { resources: ['*'] } }, 'invalidIdentifier: ruleScope'],
  [{ effect: 'oblige' }, 'missing: obligations'],
  [{ effect: 'deny', scope: { resources: [] } }, 'unknownField: ruleScope'],
  [{ effect: 'allow', scope: {} }, 'empty: ruleScope'],
])('refuses %j', (rule, failure) => expect(failureOf(() => snapshotOf(rule as RuleSketch))).toBe(failure));

it('refuses two rules with one id, and an unknown version', () => {
  expect(failureOf(() => snapshotOf({ effect: 'allow', id: 'a' }, { effect: 'deny', id: 'a' }))).toBe(
    'duplicate: rules',
  );
  expect(failureOf(() => validatePolicySnapshot({ version: 2 as never, id: 'a', rules: [] }))).toBe(
    'unsupportedVersion: version',
  );
});

it.each([
  [{ id: 'A' }, 'invalidIdentifier: policy'],
  [{ default: 'allow' }, 'unknownField: policy'],
])('refuses a policy with %j', (change, failure) => {
  expect(failureOf(() => validatePolicySnapshot({ version: 1, id: 'a', rules: [], ...change }))).toBe(failure);
});

it('is a frozen copy, equal to another only if every operand is', () => {
  const members = ['a'];
  const rule: RuleSketch = { effect: 'allow', when: [{ argument: 'to', is: { in: members } }] };
  const before = snapshotOf(rule);
  expect(snapshotOf(rule)).toEqual(before);
  members.push('b');
  expect(snapshotOf(rule)).not.toEqual(before);
  const frozen = (value: unknown): boolean =>
    typeof value !== 'object' || (Object.isFrozen(value) && Object.values(value!).every(frozen));
  expect(frozen(before)).toBe(true);
});
