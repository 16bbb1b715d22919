import { describe, expect, test } from 'vitest';
import { readGroups, readScenario } from './files.js';
import { departuresFrom } from './run.js';

const scenario = readScenario();
const groups = readGroups();
const vectors = groups.flatMap((group) => group.vectors);

describe.each(groups)('$id', (group) => {
  test.each(group.vectors)('$name', (vector) => {
    expect(departuresFrom(vector, group, scenario)).toEqual([]);
  });
});

test('there are at least 400 vectors, and at least 60% of them are negative', () => {
  expect(vectors.length).toBeGreaterThanOrEqual(400);
  expect(vectors.filter(({ fails }) => fails).length / vectors.length).toBeGreaterThanOrEqual(0.6);
});

test('no two vectors share a name', () => {
  const names = groups.flatMap((group) => [group.id, ...group.vectors.map(({ name }) => `${group.id}: ${name}`)]);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
