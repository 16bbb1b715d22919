// Builds the package in the working folder. Plain JavaScript, since it runs once for each package.
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { build } from 'rolldown';

// Neither tool deletes the output of a source file that was renamed.
rmSync('dist', { recursive: true, force: true });
// npm packs only a licence that lies in the package's own folder.
copyFileSync(new URL('../../LICENSE', import.meta.url), 'LICENSE');

// Node spends longer on finding a small module than on running it, so a package's own modules are joined.
// The output lies directly in `dist`: only a file directly in `src` may name another by a path from its own.
await build({
  input: ['./src/index.ts', './src/main.ts'].filter((entry) => existsSync(entry)),
  // The bundler's own helpers are the only outside code that comes in.
  external: (id) => !id.startsWith('.') && !isAbsolute(id) && !id.startsWith('@oxc-project/runtime/'),
  platform: 'node',
  output: { dir: 'dist', chunkFileNames: 'part-[name].js', comments: { jsdoc: false } },
});

process.exitCode = spawnSync('tsc --emitDeclarationOnly', { shell: true, stdio: 'inherit' }).status ?? 1;
