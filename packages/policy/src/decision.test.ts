import { describe, expect, it } from 'vitest';
import { buildInput } from '../../evaluation-input/test/inputs.js';
import { failureOf } from '../../foundation/test/failures.js';
import { inputOf, outcomeOf, snapshotOf, type RuleSketch } from '../test/deciding.js';
import { evaluatePolicy, explainPolicy, isPolicyDecision, type Clause } from './index.js';

const allow: RuleSketch = { effect: 'allow' };
const oblige: RuleSketch = { effect: 'oblige', obligations: ['requireConfirmation'] };

describe('precedence', () => {
  it.each<[RuleSketch[], string, string[], string[]]>([
    [[], 'deny', [], []],
    [[{ ...allow, tools: ['Send_Email'] }], 'deny', [], []],
    [[oblige], 'deny', [], []],
    [[allow, allow], 'allow', ['rule-0', 'rule-1'], []],
    [[{ effect: 'confirm' }], 'requireConfirmation', ['rule-0'], []],
    [[oblige, allow, { effect: 'confirm' }], 'requireConfirmation', ['rule-0', 'rule-2'], ['requireConfirmation']],
    [
      [oblige, allow, { effect: 'oblige', obligations: ['requireConfirmation', 'log'] }],
      'allow',
      ['rule-0', 'rule-1', 'rule-2'],
      ['log', 'requireConfirmation'],
    ],
    [[allow, { effect: 'confirm' }, oblige, { effect: 'deny' }], 'deny', ['rule-3'], []],
  ])('%j gives %s', (rules, outcome, reasons, obligations) => {
    const decision = evaluatePolicy(snapshotOf(...rules), inputOf());
    expect({ ...decision }).toMatchObject({ outcome, reasons, obligations });
    expect([decision, decision.reasons, decision.obligations, decision.scope].every(Object.isFrozen)).toBe(true);
  });
});

describe('doubt and lists', () => {
  const ours = 'a@example.com';
  const theirs = 'e@evil.test';
  // Whether the call gets through: allow when, allow unless, deny when, deny unless.
  it.each([
    [ours, false, [true, false, false, true]],
    [theirs, false, [false, true, true, false]],
    [[ours, ours], false, [true, false, false, true]],
    [[theirs, theirs], false, [false, true, true, false]],
    [[ours, theirs], false, [false, false, false, false]],
    [[ours, null], false, [false, false, false, false]],
    [7, true, [false, false, false, false]],
    [null, false, [false, false, false, false]],
    [[], false, [false, false, false, false]],
    [null, true, [true, true, true, true]],
    [[], true, [true, true, true, true]],
    [[ours, null], true, [true, false, false, true]],
  ])('%j, optional %s', (to, optional, passes) => {
    const clauses = [{ argument: 'to', is: { domain: 'example.com', optional } }];
    const policies: RuleSketch[][] = [
      [{ ...allow, when: clauses }],
      [{ ...allow, unless: clauses }],
      [allow, { effect: 'deny', when: clauses }],
      [allow, { effect: 'deny', unless: clauses }],
    ];
    expect(policies.map((rules) => outcomeOf(rules, { to }) === 'allow')).toEqual(passes);
  });
});

describe('paths', () => {
  const rules: RuleSketch[] = [{ ...allow, when: [{ argument: 'path', is: { within: '/srv/share' } }] }];

  it('compares where the host says a path leads, and doubts one that it did not resolve', () => {
    const path = '/srv/share/link';
    expect(outcomeOf(rules, { path: 'x' }, { paths: [['x', '/srv/share/x']] })).toBe('allow');
    expect(outcomeOf(rules, { path }, { paths: [[path, '/srv/share-secret/x']] })).toBe('deny');
    expect(outcomeOf(rules, { path }, { paths: [[path, null]] })).toBe('deny');
    expect(outcomeOf(rules, { path })).toBe('deny');
  });

  it('applies a denying glob to where a link leads', () => {
    const hidden: RuleSketch[] = [allow, { effect: 'deny', when: [{ argument: 'path', is: { glob: '**/.env' } }] }];
    expect(outcomeOf(hidden, { path: 'link' }, { paths: [['link', '/app/.env']] })).toBe('deny');
    expect(outcomeOf(hidden, { path: 'link' }, { paths: [['link', '/app/a']] })).toBe('allow');
  });
});

it.each<[Clause, boolean]>([
  [{ context: 'subject', is: { equals: 'ada' } }, true],
  [{ context: 'tenant', is: { equals: 'ada' } }, false],
  [{ context: 'assurance', is: { in: ['hardwareBound'] } }, true],
  [{ provenance: 'typed', trust: 'hostVerified' }, true],
  [{ provenance: 'claimed', trust: 'hostVerified' }, false],
  [{ provenance: 'claimed', trust: 'untrusted' }, true],
  [{ provenance: 'missing', trust: 'unknown' }, false],
  [{ influence: 'page' }, true],
  [{ influence: 'mail' }, false],
  [{ influenced: true }, true],
  [{ influenced: false }, false],
])('%j holds: %s', (clause, holds) => {
  const outcome = outcomeOf(
    [{ ...allow, when: [clause] }],
    {},
    {
      context: { assurance: 'hardwareBound' },
      provenance: [{ id: 'typed', attested: true }, { id: 'claimed' }],
      influence: [{ completeness: 'complete', records: [{ id: 'page' }] }],
    },
  );
  expect(outcome).toBe(holds ? 'allow' : 'deny');
});

describe('scope', () => {
  const input = buildInput();

  it('is the request, where every rule covers it', () => {
    const snapshot = snapshotOf({
      ...allow,
      scope: { capabilities: ['read', 'send', 'write'], resources: ['inbox', 'outbox'] },
    });
    expect(evaluatePolicy(snapshot, input).scope).toEqual({ capabilities: ['read', 'send'], resources: ['outbox'] });
  });

  it.each<RuleSketch>([
    { ...allow, scope: { capabilities: ['read'] } },
    { ...oblige, scope: { resources: [] } },
    { ...allow, scope: { resources: ['inbox'] }, when: [{ argument: 'body', is: { equals: 'in doubt' } }] },
  ])('denies beyond %j, whatever else allows', (rule) => {
    expect({ ...evaluatePolicy(snapshotOf(allow, rule), input) }).toMatchObject({
      outcome: 'deny',
      reasons: ['rule-1'],
      scope: { capabilities: [], resources: [] },
    });
  });
});

it('takes and gives only sealed values', () => {
  const [snapshot, input] = [snapshotOf(allow), inputOf()];
  for (const run of [evaluatePolicy, explainPolicy]) {
    expect(failureOf(() => run({ ...snapshot } as never, input))).toBe('notSealed: policy');
    expect(failureOf(() => run(snapshot, { ...input } as never))).toBe('notSealed: evaluationInput');
  }
  const decision = evaluatePolicy(snapshot, input);
  expect([decision, { ...decision }, snapshot].map(isPolicyDecision)).toEqual([true, false, false]);
});

it('explains each rule by the arguments that decided, with no value', () => {
  const to: Clause = { argument: 'to', is: { domain: 'canary.test' } };
  const amount: Clause = { argument: 'amount', is: { above: 100 } };
  const cc: Clause = { argument: 'cc', is: { domain: 'canary.test' } };
  const snapshot = snapshotOf(
    { ...allow, when: [to, amount] },
    { effect: 'confirm', when: [cc] },
    { effect: 'deny', unless: [to, amount] },
    { effect: 'deny', unless: [to] },
    { ...allow, tools: ['other'] },
  );
  const explained = explainPolicy(snapshot, inputOf({ to: 'a@canary.test', amount: 5 }));
  expect(explained.map((rule) => [rule.id, rule.applied, rule.arguments])).toEqual([
    ['rule-0', 'no', ['amount']],
    ['rule-1', 'byDoubt', ['cc']],
    ['rule-2', 'certainly', ['amount']],
    ['rule-3', 'no', ['to']],
  ]);
  expect(JSON.stringify(explained)).not.toMatch(/canary|100/);
});
