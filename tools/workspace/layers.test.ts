import { beforeAll, expect, test } from 'vitest';
import { scratchWorkspace } from './test/scratch.js';

const workspace = scratchWorkspace();
const imports = [
  ['downward', 'intent', "import '@securetoolkit/foundation';", []],
  ['node-in-the-host', 'guard', "import 'node:fs';", []],
  ['upward', 'foundation', "import '@securetoolkit/intent';", ['downward-only']],
  ['upward-for-a-type', 'foundation', "export type { Some } from '@securetoolkit/intent';", ['downward-only']],
  ['upward-at-run-time', 'foundation', "await import('@securetoolkit/intent');", ['downward-only']],
  ['sideways', 'provenance', "import '@securetoolkit/intent';", ['downward-only']],
  ['deep-by-name', 'intent', "import '@securetoolkit/foundation/src/inner.js';", ['resolvable']],
  ['deep-into-source', 'intent', "import '../../foundation/src/inner.js';", ['by-package-name']],
  ['deep-into-dist', 'intent', "import '../../foundation/dist/inner.js';", ['by-package-name']],
  ['node-in-the-protocol', 'confirmation', "import 'node:crypto';", ['pure-protocol']],
  ['node-without-its-prefix', 'foundation', "import 'fs';", ['pure-protocol']],
  ['from-an-unlisted-package', 'newcomer', "import '@securetoolkit/foundation';", ['known-package']],
] as const;

let check;
beforeAll(() => {
  workspace.write({
    'packages/foundation/src/index.ts': 'export {};',
    'packages/foundation/src/inner.ts': 'export {};',
    'packages/foundation/dist/inner.js': 'export {};',
    'packages/intent/src/index.ts': 'export type Some = string;',
    'packages/newcomer/package.json': '{ "name": "@securetoolkit/newcomer" }',
    ...Object.fromEntries(imports.map(([name, from, text]) => [`packages/${from}/src/${name}.ts`, text])),
  });
  check = workspace.npm('run', 'check:layers');
});

test('a broken rule fails the check', () => {
  expect(check.status).toBeGreaterThan(0);
});

test.each(imports)('%s, in %s: %s breaks %j', (name, from, _text, rules) => {
  const errors = check.output.matchAll(new RegExp(`error ([\\w-]+): packages/${from}/src/${name}\\.ts`, 'g'));
  expect([...errors].map(([, rule]) => rule)).toEqual(rules);
});
