import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';

test.each([
  ['one', false],
  ['many', true],
])('a gateway for %s has the heaviest compiler: %s, and keeps compiled code in its package', (serves, turbofan) => {
  const script = `
    import { getCompileCacheDir } from 'node:module';
    (await import('${new URL('engine.ts', import.meta.url).href}')).tuneEngine('${serves}');
    process.stdout.write(JSON.stringify([%IsMaglevEnabled(), %IsTurbofanEnabled(), getCompileCacheDir()]));`;
  const args = ['--allow-natives-syntax', '--input-type=module', '--eval', script];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', env: {} });
  expect(stderr, 'V8 knows every flag').toBe('');
  expect(JSON.parse(stdout)).toEqual([true, turbofan, expect.stringContaining(join(import.meta.dirname, '../.cache'))]);
});
