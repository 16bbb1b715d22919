import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../../../tools/workspace/packages.js';

const read = (page) => readFileSync(join(root, page), 'utf8');
const blockOf = (page, language) => new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 's').exec(read(page))?.[1];

test.each(['README.md', 'docs/library.md'])('the example in %s prints what its comments say', (page) => {
  // Inside the checkout, so that its imports resolve.
  mkdirSync(join(root, '.cache'), { recursive: true });
  const cwd = mkdtempSync(join(root, '.cache/example-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const code = blockOf(page, 'js');
  writeFileSync(join(cwd, 'example.mjs'), code);
  writeFileSync(join(cwd, 'securetoolkit.yaml'), blockOf(page, 'yaml') ?? '');

  const env = { HOME: cwd, XDG_STATE_HOME: join(cwd, 'state'), LOCALAPPDATA: cwd };
  const printed = execFileSync(process.execPath, ['example.mjs'], { cwd, env, encoding: 'utf8' }).split('\n');
  const promised = [...code.matchAll(/^console\.log.*; \/\/ ([^:\n]+)/gm)].map(([, line]) => line);
  expect(promised.length).toBeGreaterThan(1);
  expect(printed.filter((line) => promised.includes(line))).toEqual(promised);
});

test('every link in the manual leads to a file, and the README lists every page', () => {
  const pages = readdirSync(join(root, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`);
  const linksOf = (page) =>
    [
      ...read(page)
        .replace(/```.*?```|`.*?`/gs, '')
        .matchAll(/\]\((?!\w+:)([^)#]+)/g),
    ].map(([, link]) => join(dirname(page), link));
  expect(['README.md', ...pages].flatMap(linksOf).filter((link) => !existsSync(join(root, link)))).toEqual([]);
  const listed = [...linksOf('README.md'), ...linksOf('docs/protocol.md')];
  expect(pages.filter((page) => !listed.includes(page))).toEqual([]);
});
