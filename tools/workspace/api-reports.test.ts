import { expect, test } from 'vitest';
import { scratchWorkspace } from './test/scratch.js';

const workspace = scratchWorkspace();
const check = (...options) => workspace.npm('run', 'check:api', '--', ...options, 'foundation');
const declare = (text) => workspace.write({ 'packages/foundation/dist/index.d.ts': `export declare ${text};` });

test('a report passes until the surface changes, and the failure shows the change', { timeout: 120_000 }, () => {
  declare('function seal(value: string): void');
  check('--update');
  expect(check().status).toBe(0);

  declare('function seal(value: string, skipChecks?: boolean): void');
  const { status, output } = check();
  expect(status).toBe(1);
  expect(output).toContain('+export function seal(value: string, skipChecks?: boolean): void;');
  expect(output).toContain('npm run api');
});
