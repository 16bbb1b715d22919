import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { publicPackages, root } from '../workspace/packages.js';
import { tarballOf } from './tarballs.js';
import { emptyFolder, pack, run } from './test/projects.js';

let tarballs;
beforeAll(async () => {
  tarballs = await pack();
});

test('every public package has a tarball, and no other has', () => {
  expect(tarballs.toSorted()).toEqual(publicPackages.map((each) => tarballOf(each, dirname(tarballs[0]))).sort());
});

test('a misspelt package is refused by name', async () => {
  await expect(run('npm', ['run', 'pack', '--ignore-scripts', '--', emptyFolder(), 'gaurd'])).rejects.toThrow(
    'No public package is called "gaurd".',
  );
});

describe.concurrent.each(publicPackages)('$name', (workspacePackage) => {
  const tarball = () => tarballOf(workspacePackage, dirname(tarballs[0]));

  test('holds the licence, a README, no test, and in dist the output of its source alone', async () => {
    const files = (await run('tar', ['-tzf', tarball()])).trim().split('\n');
    const under = (folder) => files.filter((file) => file.startsWith(`package/${folder}/`)).sort();
    const declarations = under('src').map((file) => file.replace('/src/', '/dist/').replace(/\.ts$/, '.d.ts'));
    const isCode = (file) => /^package\/dist\/(index|main|part-[\w-]+)\.js$/.test(file);

    expect(await run('tar', ['-xzOf', tarball(), 'package/LICENSE'])).toBe(readFileSync(join(root, 'LICENSE'), 'utf8'));
    expect(files).toEqual(expect.arrayContaining(['package/README.md', 'package/dist/index.js']));
    expect(files.filter((file) => /\.test\.|\/test\//.test(file))).toEqual([]);
    expect(under('dist').filter((file) => !isCode(file))).toEqual(declarations.sort());
  });

  test('passes publint', async () => {
    expect(await run('publint', ['run', tarball(), '--strict'])).toContain('All good');
  });

  test('passes arethetypeswrong', async () => {
    const report = await run('attw', [tarball(), '--profile=esm-only', '--no-definitely-typed', '--format=ascii']);
    expect(report).not.toContain('does not contain types');
  });
});
