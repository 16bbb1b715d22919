import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import layers from '../../../../tools/workspace/layers.json' with { type: 'json' };
import { root } from '../../../../tools/workspace/packages.js';

test.each(layers.protocol.flat())("%s: the README's example prints what its comments say", async (name) => {
  const cwd = join(root, 'packages', name);
  const blocks = [...readFileSync(join(cwd, 'README.md'), 'utf8').matchAll(/^```js\n(.*?)^```$/gms)];
  expect(blocks).toHaveLength(1);
  const [[, example]] = blocks;
  const promised = [...example.matchAll(/^\s*console\.log\(.*\); \/\/ (.*)$/gm)].map(([, line]) => line);
  expect(promised).not.toEqual([]);

  const env = { ...process.env, FORCE_COLOR: '0' };
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', example], { cwd, env });
  expect(stdout.trimEnd().split('\n')).toEqual(promised);
});
