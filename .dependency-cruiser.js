import layers from './tools/workspace/layers.json' with { type: 'json' };

const rows = [...layers.protocol, ...layers.host];
const inside = (names) => `^packages/(${names.join('|')})/`;
const tests = '\\.test\\.ts$|/test/';

const downwardOnly = rows.flatMap((row, height) =>
  row.map((name) => ({
    name: 'downward-only',
    severity: 'error',
    from: { path: inside([name]) },
    to: { path: '^packages/', pathNot: inside([name, ...rows.slice(0, height).flat()]) },
  })),
);

export default {
  forbidden: [
    ...downwardOnly,
    {
      name: 'known-package',
      comment: 'Add the package to tools/workspace/layers.json.',
      severity: 'error',
      from: { path: '^packages/', pathNot: inside(rows.flat()) },
      to: {},
    },
    {
      name: 'by-package-name',
      comment: 'Only tests may reach into a lower package, and only for its shared fixtures.',
      severity: 'error',
      from: { path: '^packages/([^/]+)/', pathNot: tests },
      to: { path: '^packages/', pathNot: '^packages/$1/', dependencyTypes: ['local'] },
    },
    {
      name: 'by-package-name',
      severity: 'error',
      from: { path: `^packages/([^/]+)/.*(${tests})` },
      to: { path: '^packages/', pathNot: '^packages/$1/|/test/', dependencyTypes: ['local'] },
    },
    {
      name: 'pure-protocol',
      severity: 'error',
      from: { path: inside(layers.protocol.flat()), pathNot: tests },
      to: { dependencyTypes: ['core'] },
    },
    { name: 'no-tests-in-source', severity: 'error', from: { pathNot: tests }, to: { path: `^packages/.*(${tests})` } },
    { name: 'resolvable', severity: 'error', from: {}, to: { couldNotResolve: true } },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    // Not `exclude`, which would hide an import that reaches into another package's dist.
    doNotFollow: { path: 'node_modules|^packages/[^/]+/(dist|bin)/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['@securetoolkit/source', 'import', 'node', 'default', 'types'],
    },
  },
};
