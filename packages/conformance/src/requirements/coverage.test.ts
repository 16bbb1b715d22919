import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readGroups, readRequirements } from '../vectors/files.js';
import { gapsIn } from './coverage.js';
import { pagePath, renderPage } from './page.js';

const groups = readGroups();
const sections = readRequirements();
const requirements = sections.flatMap((section) => section.requirements);

test('every requirement, limit, time boundary, failure reason and field has a vector', () => {
  expect(gapsIn(groups, sections)).toEqual([]);
});

test('the page of requirements is current (run "npm run conformance -- --update")', () => {
  expect(readFileSync(pagePath, 'utf8')).toBe(renderPage(groups, sections));
});

test('the sixteen properties, the eleven ways to invalidate and the twelve limits are all listed', () => {
  const count = (prefix) => requirements.filter(({ id }) => id.startsWith(prefix)).length;
  const limits = sections.find(({ title }) => title === 'Phase 4: limits').requirements;
  expect([count('property-'), count('invalid-'), limits.length]).toEqual([16, 11, 12]);
});

test('every test file that a requirement names exists', () => {
  const files = requirements.flatMap(({ tests = [] }) => tests);
  expect(files.filter((file) => !existsSync(join(import.meta.dirname, '..', file)))).toEqual([]);
});

describe('a gap is found', () => {
  test.each([
    ['property-2 has no vector', (vector, group) => group.covers.includes('property-2')],
    ['reason cycle has no vector', ({ fails }) => fails?.[0] === 'cycle'],
    ['field source has no vector', ({ fails }) => fails?.[1] === 'source'],
    ['limit-edges has no vector at its bound', ({ edge }, { id }) => id === 'limit-edges' && edge === 'at'],
    ['time-issuance has no vector above its bound', ({ edge }, { id }) => id === 'time-issuance' && edge === 'above'],
    ['time-issuance lacks a vector on one side of its bound', ({ fails }, { id }) => id === 'time-issuance' && fails],
  ])('%s', (gap, isDropped) => {
    const fewer = groups.map((group) => ({
      ...group,
      vectors: group.vectors.filter((each) => !isDropped(each, group)),
    }));
    expect(gapsIn(fewer, sections)).toEqual([gap]);
  });

  test('where an exported limit differs from its requirement', () => {
    const changed = requirements.map((each) => (each.id === 'limit-edges' ? { ...each, limit: 127 } : each));
    expect(gapsIn(groups, [{ title: '', requirements: changed }])).toContain(
      'no requirement gives maxInfluenceEdges as 128',
    );
  });
});
