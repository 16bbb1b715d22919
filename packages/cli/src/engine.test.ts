import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';

function run(serves: string, flags: string[] = []) {
  const script = `
    import { getCompileCacheDir } from 'node:module';
    import { setTimeout } from 'node:timers/promises';
    (await import('${new URL('engine.ts', import.meta.url).href}')).tuneEngine('${serves}');
    const compilers = () => ({ maglev: %IsMaglevEnabled(), turbofan: %IsTurbofanEnabled() });
    const atStart = compilers();
    await setTimeout(1100);
    process.stdout.write(JSON.stringify({ atStart, later: compilers(), cache: getCompileCacheDir() }));`;
  const args = [...flags, '--allow-natives-syntax', '--input-type=module', '--eval', script];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', env: {} });
  expect(stderr, 'V8 knows every flag').toBe('');
  return JSON.parse(stdout);
}

test("one person's gateway starts without the optimising compilers, and gets the lighter one back", () => {
  const { atStart, later, cache } = run('one');
  expect([atStart, later]).toEqual([
    { maglev: false, turbofan: false },
    { maglev: true, turbofan: false },
  ]);
  expect(cache).toContain(join(import.meta.dirname, '../.cache'));
});

test('a gateway for many keeps both', () => {
  expect(run('many').atStart).toEqual({ maglev: true, turbofan: true });
});

test('a compiler that the operator turned off stays off', () => {
  expect(run('one', ['--no-maglev']).later.maglev).toBe(false);
});
