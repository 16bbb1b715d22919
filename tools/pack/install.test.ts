import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import layers from '../workspace/layers.json' with { type: 'json' };
import { root } from '../workspace/packages.js';
import { install, pack, run } from './test/projects.js';

const library = ['guard', 'policy-file', 'store-sqlite'];
const scoped = (names) => names.map((name) => `@securetoolkit/${name}`).sort();
const among = (names, wanted) => names.filter((name) => wanted.includes(name)).sort();
const ours = (names) => names.filter((name) => name.startsWith('@securetoolkit/')).sort();

function readmeBlock(language) {
  const blocks = [...readFileSync(join(root, 'README.md'), 'utf8').matchAll(/^```(\w+)\n(.*?)^```$/gms)];
  const matching = blocks.filter(([, tag]) => tag === language);
  expect(matching, `${language} blocks in the README`).toHaveLength(1);
  return matching[0][2];
}

async function expectSnippetToRun(project) {
  writeFileSync(join(project.folder, 'securetoolkit.yaml'), readmeBlock('yaml'));
  writeFileSync(join(project.folder, 'snippet.mjs'), readmeBlock('js'));
  expect(await project.run('node', 'snippet.mjs')).not.toBe('');
}

async function expectEverythingToRun(project) {
  const shared = scoped([...layers.protocol.flat(), 'guard']);
  expect(among(project.installed(), shared), 'one copy of each').toEqual(shared);
  expect(await project.run(join(project.folder, 'node_modules/.bin/securetoolkit'), 'demo')).toMatch(/audit/i);
  await expectSnippetToRun(project);
}

test("the library's tarballs run the README's snippet, and bring no gateway, page or database driver", async () => {
  const project = await install(await pack(...library));
  const installed = project.installed();

  expect(ours(installed)).toEqual(scoped([...layers.protocol.flat(), ...library]));
  expect(installed.filter((name) => /^(pg|hono|commander|@modelcontextprotocol|@simplewebauthn)\b/.test(name))).toEqual(
    [],
  );
  await expectSnippetToRun(project);
});

test('all tarballs run the demo and the snippet', async () => {
  await expectEverythingToRun(await install(await pack()));
});

// This installs the last commit, not the working tree.
test('a git URL runs the demo and the snippet', async () => {
  await expectEverythingToRun(await install([`git+${pathToFileURL(root).href}`]));
});

test("with the PostgreSQL store, the library's types need nothing undeclared", async () => {
  const names = ['guard', 'policy-file', 'store-postgres'];
  const project = await install(await pack(...names));

  const imports = scoped(names).map((name, index) => `export * as library${index} from '${name}';`);
  writeFileSync(join(project.folder, 'use.mts'), imports.join('\n'));
  const types = join(root, 'node_modules/@types/node');
  await run('tsc', ['--noEmit', '--strict', '--module', 'nodenext', '--types', types, 'use.mts'], {
    cwd: project.folder,
  });
});

test('provenance installs and loads with only the packages below it', async () => {
  const project = await install(await pack('provenance'));
  const below = ['foundation', 'identifiers', 'requests', 'attestations'];
  expect(ours(project.installed())).toEqual(scoped([...below, 'provenance']));

  const script = "import * as all from '@securetoolkit/provenance'; console.log(Object.keys(all).join())";
  expect(await project.run('node', '--input-type=module', '--eval', script)).toContain('validateProvenance');
});
