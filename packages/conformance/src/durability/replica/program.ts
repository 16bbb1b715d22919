import { renameSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const program = fileURLToPath(new URL('../../../../../.cache/replica.mjs', import.meta.url));
let built = false;

/** The replica as one file. The trials start hundreds, and loading each from source would take five times as long. */
export function replicaProgram(): string {
  if (built) return program;
  const draft = `${program}.${process.pid}`;
  buildSync({
    entryPoints: [fileURLToPath(new URL('process.ts', import.meta.url))],
    outfile: draft,
    bundle: true,
    platform: 'node',
    format: 'esm',
    conditions: ['@securetoolkit/source'],
    banner: { js: `const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);` },
  });
  // Another test file may be starting its replicas at this moment.
  renameSync(draft, program);
  built = true;
  return program;
}
