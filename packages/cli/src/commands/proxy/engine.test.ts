import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

const engine = new URL('engine.ts', import.meta.url).href;
const script = `
  import { setTimeout } from 'node:timers/promises';
  (await import('${engine}')).tuneEngine();
  const neverOptimises = () => (%GetOptimizationStatus(Object) & 2) !== 0;
  const atStart = neverOptimises();
  await setTimeout(1100);
  console.log(atStart, neverOptimises());`;

test.each([
  [[], 'true false'],
  [['--no-opt'], 'true true'],
])('the optimising compiler is off for the start alone, unless Node was given %j', (flags, states) => {
  const args = [...flags, '--allow-natives-syntax', '--import=tsx', '--input-type=module', '--eval', script];
  const env = { ...process.env, FORCE_COLOR: '0' };
  expect(execFileSync(process.execPath, args, { encoding: 'utf8', env }).trim()).toBe(states);
});
