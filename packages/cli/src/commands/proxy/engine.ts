import { setFlagsFromString } from 'node:v8';

const startMilliseconds = 1000;

/** Suits V8 to a process that starts while a person waits, and then runs all day beside others. */
export function tuneEngine(): void {
  // Left alone, V8 lets 25 MB of data take a heap of four times that.
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=30');

  // Optimising code that runs only at the start takes a processor from the servers, which boot meanwhile.
  if (/jitless|no-opt/.test([...process.execArgv, process.env.NODE_OPTIONS].join())) return;
  setFlagsFromString('--no-opt');
  setTimeout(() => setFlagsFromString('--opt'), startMilliseconds).unref();
}
