import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { needs } from '../../../../tools/workspace/needs.js';
import { root } from '../../../../tools/workspace/packages.js';

const node = process.env.NODE24;

if (Number.parseInt(process.versions.node) >= 22) {
  await import('./test/ai-sdk-cases.js');
} else {
  it.runIf(needs('Node 22 or newer for the AI SDK, or NODE24 set to a Node 24 binary', Boolean(node)))(
    'passes on the newer Node that the AI SDK needs',
    async () => {
      const args = ['node_modules/vitest/vitest.mjs', 'run', import.meta.filename, '--maxWorkers=1'];
      const { stdout } = await promisify(execFile)(node, args, {
        cwd: root,
        env: { PATH: process.env.PATH, NO_COLOR: '1' },
      });
      expect(stdout).toMatch(/Tests +\d\d+ passed \(/);
    },
    120_000,
  );
}
