// Adds up what .ci/run recorded in a folder. Needs nothing installed, since installing may be what failed.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const read = (file) => {
  const path = join(process.argv[2], file);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
};

/** The counts of a Vitest report, or of a closing line like ours. Any other step is one check. */
function countsOf(name, succeeded) {
  const report = JSON.parse(read(`${name}.json`) ?? 'null');
  if (report) {
    const { numPassedTests: passed, numFailedTests: failed, numTotalTests: total } = report;
    return { passed, failed, skipped: total - passed - failed };
  }
  const [, passed = succeeded, failed = 0] = /^(\d+) passed, (\d+) failed$/m.exec(read(`${name}.log`)) ?? [];
  return { passed: Number(passed), failed: Number(failed), skipped: 0 };
}

const line = ({ passed, failed, skipped }) =>
  `${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ''}`;
const total = { passed: 0, failed: 0, skipped: 0 };

console.log();
for (const step of read('steps').trim().split('\n')) {
  const [name, code, seconds] = step.split(' ');
  const counts = countsOf(name, code === '0');
  // A step can fail outside any test, as when a test file does not load.
  if (code !== '0') counts.failed ||= 1;
  console.log(`${name.padEnd(12)} ${seconds.padStart(4)} s   ${line(counts)}`);
  for (const key of Object.keys(total)) total[key] += counts[key];
}

const skippedWrongly = total.skipped > 0 && process.env.WITHOUT_SHARED_DATA !== 'true';
if (skippedWrongly) console.log('This run fails, because CI may skip no test.');
console.log(`\n${line(total)}`);
process.exitCode = total.failed > 0 || skippedWrongly ? 1 : 0;
