import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';
import layers from './tools/workspace/layers.json' with { type: 'json' };

const tests = ['**/*.test.ts', '**/test/**'];
const message = 'The protocol is deterministic: take time and identities as arguments.';
const ambient = ['Date', 'Temporal', 'Intl', 'performance', 'crypto', 'process', 'fetch', 'globalThis', 'global'];
const timers = ['setTimeout', 'setInterval', 'setImmediate', 'queueMicrotask', 'Promise'];
const browser = [
  'document',
  'location',
  'navigator',
  'DOMParser',
  'fetch',
  'performance',
  'atob',
  'btoa',
  'setTimeout',
  'clearTimeout',
];

export default defineConfig(
  { ignores: ['**/dist/', '.nx/', '.cache/', '.stryker-tmp/', 'reports/'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['packages/*/src/**/*.ts', 'tools/**/*.ts'],
    ignores: tests,
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  {
    files: layers.protocol.flat().map((name) => `packages/${name}/src/**/*.ts`),
    ignores: tests,
    rules: {
      'no-restricted-globals': ['error', ...[...ambient, ...timers].map((name) => ({ name, message }))],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random', message }],
      'no-restricted-syntax': ['error', { selector: ':function[async=true]', message }],
    },
  },
  {
    files: ['.ci/*.js', 'tools/**/*.js'],
    languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['packages/approvals/assets/*.js'],
    languageOptions: { globals: Object.fromEntries(browser.map((name) => [name, 'readonly'])) },
  },
);
