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
    // These vectors take longer than all the others together, and every survivor would meet them.
    leaveOut: String.raw`\[(tools|entries|bytes|rules): \d{5,}\]$`,
  },
  coverageAnalysis: 'perTest',
  ignorePatterns: ['dist', '.nx', '.cache'],
  disableTypeChecks: false,
  concurrency: 2,
  timeoutMS: 20_000,
  timeoutFactor: 3,
  reporters: ['progress-append-only', 'clear-text', 'json', 'html'],
  clearTextReporter: { reportTests: false, reportMutants: false },
  thresholds: { high: 95, low: 90, break: 90 },
};
