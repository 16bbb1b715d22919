import { readFileSync } from 'node:fs';

const layers = JSON.parse(readFileSync(new URL('../workspace/layers.json', import.meta.url), 'utf8'));
const sources = `packages/{${layers.protocol.flat().join(',')}}/src/**`;

export default {
  mutate: [`${sources}/*.ts`, '!**/*.test.ts'],
  plugins: ['./tools/mutation/runner.js'],
  testRunner: 'in-process',
  inProcess: {
    setup: 'packages/foundation/test/equality-tester.ts',
    tests: [
      `${sources}/*.test.ts`,
      'packages/conformance/src/vectors/vectors.test.ts',
      'packages/conformance/src/seals/{canary,forgery,parallel-boundary,shifting-claims}.test.ts',
    ],
    // These take longer than all the others together, and most survivors would meet them. Leaving one out can only lower the score.
    leaveOut: [
      /\[(tools|entries|bytes|values|objects and lists|rules): \d{5,}\]$/,
      /takes 16 MiB|takes 10,000 tools|is taken up to the limit|a path of any length/,
      /uniqueItems quadratic|cannot stall|more combinations of branches|is never shared|damaged text/,
      /agrees with the native engine|backtracking never would|more states than it remembers/,
    ]
      .map(({ source }) => source)
      .join('|'),
  },
  coverageAnalysis: 'perTest',
  ignorePatterns: ['dist', '.nx', '.cache'],
  disableTypeChecks: false,
  concurrency: 2,
  timeoutMS: 30_000,
  timeoutFactor: 2,
  reporters: ['progress-append-only', 'clear-text', 'json', 'html'],
  clearTextReporter: { reportTests: false, reportMutants: false },
  thresholds: { high: 95, low: 90, break: 90 },
};
