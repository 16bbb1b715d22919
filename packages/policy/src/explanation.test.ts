import { expect, it } from 'vitest';
import { inputOf, snapshotOf, type RuleSketch } from '../test/deciding.js';
import { explainPolicy, type Clause } from './index.js';

const input = inputOf({ yes: 1, no: 2, doubt: 'a', also: 1 });
const on = (argument: string): Clause => ({ argument, is: { equals: 1, optional: true } });
const explain = (rule: RuleSketch) => explainPolicy(snapshotOf(rule), input)[0];

it('says what each clause reads, and how it came out', () => {
  const unless: Clause[] = [
    { context: 'subject', is: { equals: 'ada' } },
    { provenance: 'gone', trust: 'hostVerified' },
    { influence: 'gone' },
    { influenced: true },
  ];
  expect(explain({ effect: 'deny', when: ['yes', 'no', 'doubt', 'absent'].map(on), unless })?.clauses).toEqual([
    ...['yes', 'no', 'doubt', 'absent'].map((word) => ({ part: 'when', reads: word, result: word })),
    { part: 'unless', reads: '$subject', result: 'yes' },
    { part: 'unless', reads: '$provenance', result: 'no' },
    { part: 'unless', reads: '$influence', result: 'no' },
    { part: 'unless', reads: '$influenced', result: 'yes' },
  ]);
});

it.each<[RuleSketch, string[]]>([
  [{ effect: 'deny', unless: [on('doubt'), on('yes')] }, ['doubt']],
  [{ effect: 'allow', when: [on('yes')], unless: [on('doubt'), on('also')] }, ['doubt', 'also']],
  [{ effect: 'allow', when: [on('doubt')], unless: [on('yes'), on('no')] }, ['doubt']],
  [{ effect: 'allow', when: [on('yes'), { context: 'subject', is: { equals: 'ada' } }] }, ['yes']],
])('names the arguments that decided %j', (rule, names) => expect(explain(rule)?.arguments).toEqual(names));

it('binds a request by the scope of a rule only if that rule may apply', () => {
  const scope = { capabilities: [] };
  const exceeded = ['yes', 'doubt', 'no'].map((word) => explain({ effect: 'allow', when: [on(word)], scope }));
  expect(exceeded.map((rule) => rule?.exceedsScope)).toEqual([true, true, false]);
});
