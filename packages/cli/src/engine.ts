import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';

const startMilliseconds = 1000;

/** Suits V8 to a gateway, which starts while a person waits and then runs all day beside others. */
export function tuneEngine(serves: 'one' | 'many'): void {
  // Left alone, V8 lets 25 MB of data take a heap of four times that.
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30');

  // The optimising compilers keep 20 MB, to save one person's calls some microseconds. At the start they gain nothing.
  if (serves === 'one' && !/--jitless|--no-?maglev/.test([...process.execArgv, process.env.NODE_OPTIONS].join())) {
    setFlagsFromString('--no-opt --no-maglev-inlining --no-maglev');
    setTimeout(() => setFlagsFromString('--maglev'), startMilliseconds).unref();
  }

  // Beside the code, which whoever can write there could change anyway. Node's default is the shared temporary folder.
  enableCompileCache(join(import.meta.dirname, '../.cache'));
}
