import { expect, test } from 'vitest';
import { buildInput } from '../test/inputs.js';
import { isInfluenced } from './index.js';

const provenance = [{ id: 'verified', attested: true }, { id: 'unverified' }];
const complete = (...records) => ({ completeness: 'complete', records });
const trusted = { id: 'a', provenanceId: 'verified' };

test.each([
  ['no collection', true, []],
  ['a partial collection', true, [{ completeness: 'partial', records: [trusted] }]],
  ['an unknown collection beside a complete one', true, [complete(), { boundaryId: 'web', completeness: 'unknown' }]],
  ['an empty complete collection', false, [complete()]],
  ['only trusted records', false, [complete(trusted)]],
  ['untrusted provenance', true, [complete(trusted, { id: 'b', provenanceId: 'unverified' })]],
  ['provenance that the input lacks', true, [complete({ id: 'b', provenanceId: 'absent' })]],
  ['a trusted parent alone', true, [complete(trusted, { id: 'b', parentIds: ['a'] })]],
])('with %s, influenced is %s', (_, expected, influence) => {
  expect(isInfluenced(buildInput({ provenance, influence }))).toBe(expected);
});
