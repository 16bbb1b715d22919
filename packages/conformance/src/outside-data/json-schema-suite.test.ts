import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { needsSharedData, sharedData } from '../../../../tools/workspace/needs.js';
import { failureOf } from '../../../foundation/test/failures.js';
import { requestOf, toolWith } from '../../../requests/test/fixtures.js';

const dialects = {
  draft7: 'http://json-schema.org/draft-07/schema#',
  'draft2020-12': 'https://json-schema.org/draft/2020-12/schema',
};

/** Each gives the cases that it covers, what happens instead, and exactly how many there are in each dialect. */
const differences = [
  {
    reason: 'A key that the schema leaves undeclared is refused, as a tool may act on it unchecked.',
    cases: /^(additionalProperties|properties|not|dependencies|dependentSchemas|dynamicRef)\.json/,
    outcomes: ['undeclaredKey'],
    draft7: 5,
    'draft2020-12': 6,
  },
  {
    reason: 'An integer beyond the safe range is refused, as it may have been rounded.',
    cases: /^const.*64-bit/,
    outcomes: ['unsafeInteger'],
    draft7: 2,
    'draft2020-12': 2,
  },
  {
    reason: 'Common formats are asserted, as a tool that states one relies on it.',
    cases: /^format\.json/,
    outcomes: ['schemaViolation'],
    draft7: 0,
    'draft2020-12': 10,
  },
  {
    reason: 'Nothing is fetched, so a schema that needs another document or dialect is unusable.',
    cases: /^refRemote|^vocabulary|against metaschema|remote ref, containing/,
    outcomes: ['unusableSchema'],
    draft7: 27,
    'draft2020-12': 40,
  },
  {
    reason: 'Keywords beside $ref apply in draft-07 too, as half of real schemas name no dialect.',
    cases: /ref overrides any sibling|prevents a sibling \$id/,
    outcomes: ['schemaViolation', 'accepted'],
    draft7: 3,
    'draft2020-12': 0,
  },
  {
    reason: 'A $dynamicRef to a rival or remote anchor makes a schema unusable, as ajv can pick the wrong one.',
    cases: /dynamicRef/,
    outcomes: ['unusableSchema'],
    draft7: 0,
    'draft2020-12': 36,
  },
  {
    reason: 'unevaluatedItems with contains or branches makes a schema unusable, as ajv can accept too much.',
    cases: /^unevaluatedItems/,
    outcomes: ['unusableSchema'],
    draft7: 0,
    'draft2020-12': 32,
  },
  {
    reason: 'A key that only an `if` without `then` names stays unevaluated in ajv, which errs towards refusing.',
    cases: /^unevaluatedProperties.*(if without then|then not defined)/,
    outcomes: ['undeclaredKey'],
    draft7: 0,
    'draft2020-12': 2,
  },
];

interface Disagreement {
  readonly name: string;
  readonly outcome: string;
}

/** Arguments are an object, so each case becomes one argument. Its own `$id` keeps `#` pointing at it. */
function run(dialect: keyof typeof dialects): { total: number; disagreements: Disagreement[] } {
  const folder = join(sharedData, 'json-schema-test-suite/tests', dialect);
  const disagreements: Disagreement[] = [];
  let total = 0;
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.json'))) {
    for (const { description, schema, tests } of JSON.parse(readFileSync(join(folder, file), 'utf8'))) {
      const value = typeof schema === 'boolean' ? schema : { $id: 'https://case.example/root', ...schema };
      const tool = toolWith({ inputSchema: { $schema: schema.$schema ?? dialects[dialect], properties: { value } } });
      for (const test of tests) {
        total++;
        const outcome = failureOf(() => requestOf({ value: test.data }, tool)).replace(/:.*/, '');
        const agrees = test.valid ? outcome === 'accepted' : outcome !== 'accepted' && outcome !== 'unusableSchema';
        if (!agrees) disagreements.push({ name: `${file}: ${description}: ${test.description}`, outcome });
      }
    }
  }
  return { total, disagreements };
}

describe.runIf(needsSharedData())('the JSON Schema test suite', () => {
  it.each([
    ['draft7', 927],
    ['draft2020-12', 1299],
  ] as const)(
    '%s passes, but for the deliberate differences',
    (dialect, cases) => {
      const { total, disagreements } = run(dialect);
      const reasonFor = ({ name, outcome }: Disagreement) =>
        differences.find((difference) => difference.cases.test(name) && difference.outcomes.includes(outcome))
          ?.reason ?? name;
      const counts: Record<string, number> = {};
      for (const reason of disagreements.map(reasonFor)) counts[reason] = (counts[reason] ?? 0) + 1;
      const expected = differences
        .filter((difference) => difference[dialect] > 0)
        .map((difference) => [difference.reason, difference[dialect]]);
      expect(total).toBe(cases);
      expect(counts).toEqual(Object.fromEntries(expected));
    },
    60_000,
  );
});
