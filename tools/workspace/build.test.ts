import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchWorkspace } from './test/scratch.js';

const workspace = scratchWorkspace();
const at = (path) => join(workspace.folder, 'packages', path);
const tsconfig = '{ "extends": "../../tsconfig.base.json" }';

function build() {
  const { status, output } = workspace.npm('run', 'build', '--', '--projects=@securetoolkit/identifiers');
  expect(status, output).toBe(0);
  return output;
}

test('no build is stale, whether it is made afresh or comes from the cache', { timeout: 240_000 }, () => {
  workspace.write({
    'packages/foundation/tsconfig.json': tsconfig,
    'packages/foundation/src/index.ts': "export const version = 'one';",
    'packages/foundation/src/before.ts': 'export {};',
    'packages/identifiers/tsconfig.json': tsconfig,
    'packages/identifiers/src/index.ts':
      "import * as below from '@securetoolkit/foundation';\nexport const seen = [below.version] as const;",
  });
  build();

  renameSync(at('foundation/src/before.ts'), at('foundation/src/after.ts'));
  workspace.write({ 'packages/foundation/src/index.ts': "export const version = 'two';" });
  build();
  expect(readdirSync(at('foundation/dist'))).toEqual(['after.d.ts', 'index.d.ts', 'index.js']);
  expect(readFileSync(at('identifiers/dist/index.d.ts'), 'utf8')).toContain('two');

  renameSync(at('foundation/src/after.ts'), at('foundation/src/before.ts'));
  workspace.write({ 'packages/foundation/src/index.ts': "export const version = 'one';" });
  expect(build()).toContain('[local cache]');
  expect(readdirSync(at('foundation/dist'))).toEqual(['before.d.ts', 'index.d.ts', 'index.js']);
  expect(readFileSync(at('identifiers/dist/index.d.ts'), 'utf8')).toContain('one');
});
