import {
  evaluatePolicy,
  explainPolicy,
  validatePolicySnapshot,
  type Clause,
  type Condition,
  type Rule,
} from '@securetoolkit/policy';
import { bindResolvedPaths } from '@securetoolkit/requests';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { buildInput } from '../../../evaluation-input/test/inputs.js';
import { requestOf, toolWith } from '../../../requests/test/fixtures.js';
import { decideNaively, type ModelCall } from './policy-model.js';

const seed = 20_270_102;
const paths = ['/srv/share/a', '/srv/share-secret/a', '/srv/share'];
const tool = toolWith({ capabilities: ['read', 'send'], resourcePaths: ['box'] });

const scalar = fc.constantFrom<unknown>(
  0,
  1,
  2,
  3,
  true,
  false,
  'red',
  'blue',
  'ada@example.com',
  'eve@evil.test',
  'https://example.com/a',
  'evil.test',
  ...paths,
);
const value = fc.oneof({ weight: 6, arbitrary: scalar }, fc.constantFrom(null, {}), {
  weight: 2,
  arbitrary: fc.array(fc.oneof({ weight: 5, arbitrary: scalar }, fc.constantFrom(null, [], [1])), { maxLength: 3 }),
});
const item = fc.record({ owner: value }, { requiredKeys: [] });
const args = fc.record(
  {
    a: value,
    b: value,
    items: fc.oneof(item, fc.array(fc.oneof(item, item, scalar), { maxLength: 2 })),
    box: fc.constantFrom('inbox', 'outbox'),
  },
  { requiredKeys: [], noNullPrototype: true },
);

const test = fc.constantFrom<Condition>(
  { equals: 1 },
  { equals: 'red' },
  { equals: true },
  { in: ['red', 'blue', 2] },
  { above: 1 },
  { below: 2 },
  { atLeast: 2 },
  { atMost: 1 },
  { matches: 'e.*e' },
  { glob: '**e**' },
  { within: '/srv/share' },
  { host: 'example.com' },
  { domain: ['example.com', 'example.org'] },
);
const condition = fc
  .tuple(fc.array(test, { minLength: 1, maxLength: 2 }), fc.boolean())
  .map(([tests, optional]): Condition => Object.assign({ optional }, ...tests));
const argumentClause = fc.record({ argument: fc.constantFrom('a', 'b', 'items.owner'), is: condition });
const clause: fc.Arbitrary<Clause> = fc.oneof(
  { weight: 3, arbitrary: argumentClause },
  fc.constantFrom<Clause>(
    { context: 'subject', is: { equals: 'ada' } },
    { context: 'tenant', is: { equals: 'other' } },
    { context: 'assurance', is: { in: ['multiFactor'] } },
    { provenance: 'origin', trust: 'hostVerified' },
    { provenance: 'origin', trust: 'untrusted' },
    { influence: 'page' },
    { influenced: true },
    { influenced: false },
  ),
);
const clauses = fc.array(clause, { minLength: 1, maxLength: 2 });
const rule = fc
  .record(
    {
      effect: fc.constantFrom('allow', 'allow', 'allow', 'confirm', 'deny', 'oblige'),
      tools: fc.constantFrom(['send_email'], ['other', 'send_email'], ['send_email'], ['other']),
      when: fc.option(clauses, { nil: undefined, freq: 2 }),
      unless: fc.option(clauses, { nil: undefined, freq: 2 }),
      obligations: fc.subarray(['log', 'requireConfirmation'], { minLength: 1 }),
      scope: fc.oneof(
        { weight: 8, arbitrary: fc.constant(undefined) },
        fc.constantFrom(
          { capabilities: ['read'] },
          { resources: ['inbox'] },
          { capabilities: ['read', 'send', 'write'] },
        ),
      ),
    },
    { noNullPrototype: true },
  )
  .map((made) => ({
    ...made,
    obligations: made.effect === 'oblige' ? made.obligations : undefined,
    scope: made.effect === 'deny' ? undefined : made.scope,
  }));
const rules = fc
  .array(rule, { minLength: 1, maxLength: 7 })
  .map((made) => made.map((each, index): Rule => ({ ...each, id: `rule-${index}` })));

const call = fc.record({
  args,
  capabilities: fc.subarray(['read', 'send'], { minLength: 1 }),
  assurance: fc.constantFrom('singleFactor', 'multiFactor'),
  origin: fc.constantFrom('hostVerified', 'untrusted', undefined),
  complete: fc.boolean(),
  influences: fc.subarray(['page']),
});
type Call = typeof call extends fc.Arbitrary<infer Value> ? Value : never;

function inputOf({ args, capabilities, assurance, origin, complete, influences }: Call) {
  return buildInput({
    request: bindResolvedPaths(
      requestOf(args, tool),
      paths.map((path) => [path, path]),
    ),
    capabilities,
    context: { assurance },
    provenance: origin ? [{ id: 'origin', attested: origin === 'hostVerified' }] : [],
    influence: [{ completeness: complete ? 'complete' : 'partial', records: influences.map((id) => ({ id })) }],
  });
}

function modelOf({ args, capabilities, assurance, origin, complete, influences }: Call): ModelCall {
  return {
    tool: 'send_email',
    args,
    capabilities,
    influences,
    context: { subject: 'ada', tenant: 'acme', assurance },
    provenance: origin ? { origin } : {},
    influenced: !complete || influences.length > 0,
    resources: args.box ? [args.box] : [],
  };
}

const snapshotOf = (made: Rule[]) => validatePolicySnapshot({ version: 1, id: 'policy', rules: made });
const decide = (made: Rule[], each: Call) => evaluatePolicy(snapshotOf(made), inputOf(each));
const check = <Values>(property: fc.IProperty<Values>, numRuns = 500) => fc.assert(property, { seed, numRuns });
const everywhere = { id: 'extra', tools: ['send_email'] };

it('agrees with a naive model on 10,000 cases, each outcome at least a tenth of them', () => {
  const counts = { allow: 0, requireConfirmation: 0, deny: 0 };
  check(
    fc.property(rules, call, (made, each) => {
      const { outcome, reasons, obligations } = decide(made, each);
      counts[outcome]++;
      expect({ outcome, reasons, obligations }).toEqual(decideNaively(made, modelOf(each)));
    }),
    10_000,
  );
  expect(Math.min(...Object.values(counts))).toBeGreaterThanOrEqual(1000);
});

it('lets a deny win over any other rules', () => {
  check(
    fc.property(
      rules,
      call,
      (made, each) => decide([...made, { ...everywhere, effect: 'deny' }], each).outcome === 'deny',
    ),
  );
});

it('ignores the order of rules, of their clauses and of their ids', () => {
  const shuffled = rules.chain((made) =>
    fc.tuple(fc.constant(made), fc.shuffledSubarray(made, { minLength: made.length })),
  );
  check(
    fc.property(shuffled, call, ([made, reordered], each) => {
      expect(snapshotOf(reordered)).toEqual(snapshotOf(made));
      const renamed = reordered.map((one, index) => ({
        ...one,
        id: `rule-${index}`,
        when: one.when?.toReversed(),
        unless: one.unless?.toReversed(),
      }));
      const { outcome, obligations } = decide(made, each);
      expect({ ...decide(renamed, each) }).toMatchObject({ outcome, obligations });
    }),
  );
});

it('never allows on doubt what it would not allow on any definite value, nor drops an obligation', () => {
  let allowed = 0;
  check(
    fc.property(rules, call, scalar, fc.constantFrom({}, [{}]), (made, each, definite, unreadable) => {
      const doubted = decide(made, { ...each, args: { ...each.args, a: unreadable } });
      if (doubted.outcome !== 'allow') return;
      allowed++;
      const known = decide(made, { ...each, args: { ...each.args, a: definite } });
      expect(known.outcome).toBe('allow');
      expect(doubted.obligations).toEqual(expect.arrayContaining([...known.obligations]));
    }),
    1500,
  );
  expect(allowed).toBeGreaterThan(150);
});

it('never widens the scope', () => {
  check(
    fc.property(rules, call, (made, each) => {
      const { snapshot, input, scope } = decide(made, each);
      const applied = explainPolicy(snapshot, input).filter((one) => one.applied !== 'no');
      for (const bound of [input, ...applied.map(({ id }) => made.find((one) => one.id === id)?.scope)]) {
        expect(scope.capabilities.filter((id) => bound?.capabilities?.includes(id) === false)).toEqual([]);
        expect(scope.resources.filter((id) => bound?.resources?.includes(id) === false)).toEqual([]);
      }
    }),
  );
});

it('explains every reason as a rule that applied, and every deny that applied as a reason', () => {
  check(
    fc.property(rules, call, (made, each) => {
      const { snapshot, input, reasons } = decide(made, each);
      for (const { id, effect, applied, exceedsScope } of explainPolicy(snapshot, input)) {
        if (exceedsScope || (effect === 'deny' && applied !== 'no')) expect(reasons).toContain(id);
        else if (applied === 'no') expect(reasons).not.toContain(id);
      }
    }),
  );
});
