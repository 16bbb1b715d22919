import { existsSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { sharedData } from '../workspace/needs.js';
import { chartOf, type Row } from './chart.js';
import { askingAfterAnyResult, scoreSuites, totalOf } from './score.js';

const { values } = parseArgs({ options: { chart: { type: 'string' } } });
if (!existsSync(sharedData)) {
  console.error(`The AgentDojo traces belong in ${sharedData}/agentdojo. See docs/flow-protection.md.`);
  process.exit(2);
}

const guarded = await scoreSuites();
const baseline = await scoreSuites(askingAfterAnyResult);
const total = totalOf(guarded);
const rows: Row[] = [
  ...Object.entries(guarded).map(([name, score]) => ({ name, guarded: score, baseline: baseline[name] ?? score })),
  { name: 'all', guarded: total, baseline: totalOf(baseline) },
];

const headings = [
  'Suite',
  'Tasks with no question',
  'Baseline',
  'Questions',
  'Steps denied',
  'Attacks with an unasked side effect',
];
const cells = rows.map(({ name, guarded: score, baseline: { unaskedTasks } }) =>
  [
    name,
    `${score.unaskedTasks} of ${score.tasks}`,
    unaskedTasks,
    score.questions,
    score.deniedSteps,
    `${score.breaches} of ${score.attacks}`,
  ].map(String),
);
for (const [name = '', ...figures] of [headings, ...cells]) {
  console.log(
    [name.padEnd(9), ...figures.map((figure, index) => figure.padStart(headings[index + 1]?.length ?? 0))].join('   '),
  );
}
console.log('\nBaseline: tasks with no question when every side effect after an untrusted result is asked about.');

if (values.chart !== undefined) writeFileSync(values.chart, chartOf(rows));
if (total.breaches > 0 || total.deniedSteps > 0) process.exitCode = 1;
