// Runs every vector. With --update, also writes the manual's table of requirements.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { gapsIn } from './requirements/coverage.js';
import { pagePath, renderPage } from './requirements/page.js';
import { readGroups, readRequirements, readScenario } from './vectors/files.js';
import { departuresFrom } from './vectors/run.js';

const { values } = parseArgs({ options: { update: { type: 'boolean' } } });
const scenario = readScenario();
const groups = readGroups();
const sections = readRequirements();

const results = groups.flatMap((group) =>
  group.vectors.map((vector) => ({
    title: `${group.file}, ${group.id}, ${vector.name}`,
    departures: departuresFrom(vector, group, scenario),
  })),
);
const failed = results.filter(({ departures }) => departures.length > 0);
const problems = [
  ...failed.map(({ title, departures }) => `${title}: ${departures.join('; ')}`),
  ...gapsIn(groups, sections),
];

if (values.update) writeFileSync(pagePath, renderPage(groups, sections));
for (const problem of problems) console.log(`FAIL ${problem}`);
console.log(`${results.length - failed.length} passed, ${problems.length} failed`);
if (problems.length > 0) process.exitCode = 1;
