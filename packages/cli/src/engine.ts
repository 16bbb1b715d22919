import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';

/** Suits V8 to a gateway, which starts while a person waits and then runs all day beside others. */
export function tuneEngine(serves: 'one' | 'many'): void {
  // Left alone, V8 lets 25 MB of data take a heap of four times that.
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30');

  // Its heaviest compiler keeps 8 MB, to save one person's calls a few microseconds.
  if (serves === 'one') setFlagsFromString('--no-opt');

  // Beside the code, which whoever can write there could change anyway. Node's default is the shared temporary folder.
  enableCompileCache(join(import.meta.dirname, '../.cache'));
}
