import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import typescript from 'typescript';
import { expect, test } from 'vitest';
import layers from './layers.json' with { type: 'json' };
import { allPackages, publicPackages, readManifest, requirementsOf, root } from './packages.js';

const isOurs = (name) => name.startsWith('@securetoolkit/');

function specifiersIn(text) {
  const imported = typescript.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
  // The compiler's scan misses what is required on first use, and a program that is only located.
  const located = text.matchAll(
    /(?:import\.meta\.resolve|createRequire\(import\.meta\.url\)(?:\.resolve)?)\(\s*'([^']+)'/g,
  );
  return [...imported, ...[...located].map(([, specifier]) => specifier)];
}

function packagesImportedBy(folder, part = 'src') {
  const names = readdirSync(join(folder, part), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.[jt]s$/.test(file) && !file.endsWith('.test.ts'))
    .flatMap((file) => specifiersIn(readFileSync(join(folder, part, file), 'utf8')))
    .filter((specifier) => !specifier.startsWith('.') && !isBuiltin(specifier))
    .map((specifier) => specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/'));
  return [...new Set(names)].sort();
}

test('the layer table lists every package', () => {
  expect(allPackages.map(({ name }) => name).sort()).toEqual(readdirSync(join(root, 'packages')).sort());
});

test.each(publicPackages)('$name declares exactly what its source imports', (workspacePackage) => {
  expect(Object.keys(requirementsOf(workspacePackage)).sort()).toEqual(packagesImportedBy(workspacePackage.folder));
});

test.each(publicPackages)('the build of $name imports nothing more', (workspacePackage) => {
  const declared = requirementsOf(workspacePackage);
  expect(packagesImportedBy(workspacePackage.folder, 'dist').filter((name) => !(name in declared))).toEqual([]);
});

test.each(allPackages.filter(({ manifest }) => manifest.private))(
  "$name, which is never installed, imports only what it declares and the root's tools",
  ({ folder, manifest }) => {
    const declared = { ...readManifest(root).devDependencies, ...manifest.dependencies, ...manifest.devDependencies };
    expect(packagesImportedBy(folder).filter((name) => !(name in declared))).toEqual([]);
  },
);

test('a protocol package takes its siblings as peers, so that sealed values have one maker', () => {
  const protocol = allPackages.filter(({ name }) => layers.protocol.flat().includes(name));
  expect(protocol.flatMap(({ manifest }) => Object.keys(manifest.dependencies ?? {}).filter(isOurs))).toEqual([]);
});

test('ranges between our packages are carets, so that users can pin versions apart', () => {
  const ranges = publicPackages.flatMap((each) => Object.entries(requirementsOf(each)));
  expect(ranges.filter(([name, range]) => isOurs(name) && !range.startsWith('^'))).toEqual([]);
});

test('a release leaves no range behind, which would send npm to a registry for one of our packages', () => {
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  const ours = Object.keys(packages).filter((path) => path.includes('node_modules/@securetoolkit/'));
  expect(ours.map((path) => packages[path].link)).toEqual(allPackages.map(() => true));
});

// From a git URL, npm installs the root's dependencies and none of a workspace's.
test('the root repeats every public package, and every runtime dependency with its range', () => {
  const wanted = publicPackages.flatMap(({ name, manifest }) => [
    [manifest.name, `file:packages/${name}`],
    ...Object.entries(manifest.dependencies ?? {}).filter(([dependency]) => !isOurs(dependency)),
  ]);
  const lines = (entries) => [...new Set(entries.map((entry) => entry.join(' ')))].sort();
  expect(lines(Object.entries(readManifest(root).dependencies ?? {}))).toEqual(lines(wanted));
});
