import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';
import layers from './layers.json' with { type: 'json' };
import { root } from './packages.js';

// The bans need no types, and without them a file need not exist.
const eslint = new ESLint({ cwd: root, overrideConfig: typescript.configs.disableTypeChecked });

async function isBanned(expression, name) {
  const filePath = `packages/${name}/src/example.ts`;
  const [{ messages }] = await eslint.lintText(`export const value = ${expression};`, { filePath });
  expect(messages.filter(({ fatal }) => fatal)).toEqual([]);
  return messages.some(({ ruleId, severity }) => ruleId?.startsWith('no-restricted-') && severity === 2);
}

test.each([
  'Date.now()',
  'new Date()',
  'performance.now()',
  'process.hrtime()',
  'Temporal.Now.instant()',
  'new Intl.DateTimeFormat().format()',
  'globalThis.Date.now()',
  'Math.random()',
  "Math['random']()",
  '(({ random } = Math) => random())()',
  'crypto.randomUUID()',
  'setTimeout(() => 0)',
  'async () => 0',
])('%s is banned in every protocol package, and allowed in the guard', async (expression) => {
  for (const name of layers.protocol.flat()) expect(await isBanned(expression, name), name).toBe(true);
  expect(await isBanned(expression, 'guard')).toBe(false);
});
