// Builds the package in the working folder. Plain JavaScript, since it runs once for each package.
import { spawnSync } from 'node:child_process';
import { copyFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';

// tsc never deletes the output of a source file that was renamed.
rmSync('dist', { recursive: true, force: true });
// npm packs only a licence that lies in the package's own folder.
copyFileSync(new URL('../../LICENSE', import.meta.url), 'LICENSE');

const compiler = createRequire(import.meta.url).resolve('typescript/bin/tsc');
process.exitCode = spawnSync(process.execPath, [compiler], { stdio: 'inherit' }).status ?? 1;
