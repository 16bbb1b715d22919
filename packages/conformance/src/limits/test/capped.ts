import { spawn } from 'node:child_process';
import { onTestFinished } from 'vitest';

/** Runs a script with little memory, and kills it if it hangs. A limit that fails to hold ends it without an answer. */
export function capped(args, { cwd, env }, megabytes = 256) {
  const options = { cwd, env, timeout: 100_000, killSignal: 'SIGKILL' };
  const child = spawn(process.execPath, [`--max-old-space-size=${megabytes}`, ...args], options);
  onTestFinished(() => void child.kill());
  return child;
}
