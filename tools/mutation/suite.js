import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import { expect } from 'vitest';

/**
 * Compiles test files and the workspace's sources once. Each call of the result evaluates them afresh, so that no
 * constant, cache or fixture outlives a mutant, and gives a function from a file to its tests. Libraries load only once.
 */
export async function compileSuite(setup, files) {
  const entries = [setup, ...files].map(
    (file) => `${JSON.stringify(file)}: () => require(${JSON.stringify(`./${file}`)})`,
  );
  const { outputFiles } = await build({
    stdin: { contents: `module.exports = { ${entries.join(', ')} };`, resolveDir: resolve() },
    bundle: true,
    write: false,
    platform: 'node',
    banner: { js: "'use strict';" },
    plugins: [{ name: 'workspace', setup: keepToWorkspace }],
  });
  const evaluate = compileFunction(outputFiles[0].text, ['module', 'require']);
  const requireLibrary = createRequire(import.meta.url);

  return () => {
    const module = {};
    const tests = [];
    const vitest = collectingInto(tests);
    evaluate(module, (name) => (name === 'vitest' ? vitest : requireLibrary(name)));
    const loaded = new Map();
    return (file) => {
      module.exports[setup]();
      module.exports[file]();
      if (!loaded.has(file)) loaded.set(file, tests.splice(0));
      return loaded.get(file);
    };
  };
}

function keepToWorkspace(bundler) {
  // The links in node_modules lead out of Stryker's sandbox, to source without mutants.
  bundler.onResolve({ filter: /^[^.]/ }, ({ path, importer }) => {
    const [scope, name] = path.split('/');
    if (scope === '@securetoolkit') return { path: resolve('packages', name, 'src/index.ts') };
    return { path: path === 'vitest' ? path : createRequire(importer).resolve(path), external: true };
  });
  bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
    contents: readFileSync(path, 'utf8').replaceAll('import.meta.dirname', JSON.stringify(dirname(path))),
    loader: 'ts',
  }));
}

let equalityTesters = [];
expect.addEqualityTesters([
  (left, right) => equalityTesters.map((tester) => tester(left, right)).find((verdict) => verdict !== undefined),
]);

/** The part of Vitest that the protocol's tests use, with its real `expect`. */
function collectingInto(tests) {
  const withTables = (declare) =>
    Object.assign(declare, {
      each: (rows) => (name, body) => {
        for (const row of rows) {
          const values = rows.every(Array.isArray) ? row : [row];
          declare(`${name} [${labelOf(values[0])}]`, () => body(...values));
        }
      },
    });
  const groups = [];
  const test = withTables((name, run) => tests.push({ name: [...groups, name].join(' '), run }));
  const describe = withTables((name, body) => {
    groups.push(name);
    body();
    groups.pop();
  });
  // Vitest's own would keep the testers of every earlier evaluation.
  const addEqualityTesters = (testers) => (equalityTesters = testers);
  return {
    test,
    it: test,
    describe,
    expect: Object.assign((...values) => expect(...values), expect, { addEqualityTesters }),
  };
}

function labelOf(row) {
  const label = row?.name ?? row?.id ?? row;
  return typeof label === 'string' ? label.slice(0, 100) : '';
}
