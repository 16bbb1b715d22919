import { spawn, type ChildProcess, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Readable } from 'node:stream';
import type * as CrossSpawn from 'cross-spawn';
import { atMost, ignore } from '../waiting.js';
import { maxFrameBytes } from '../wire/frame.js';
import { readLines } from '../wire/gathering.js';
import { FloodMeter, pace } from './flood.js';
import type { Link, LinkEvents } from './link.js';
import type { Program } from './server.js';

const windows = process.platform === 'win32';
const graceMilliseconds = 700;
const maxLogLine = 4096;

/** Starts a server as a child in a process group of its own, so that whatever it starts ends with it. */
export function childLink({ command, args, env, folder }: Program, events: LinkEvents): Link {
  // On Windows, commands such as npx are scripts, which only cross-spawn starts safely.
  const start = windows ? (createRequire(import.meta.url)('cross-spawn') as typeof CrossSpawn).spawn : spawn;
  const child = start(command, args, { cwd: folder, env, detached: !windows, windowsHide: true });
  // Heard before anything can throw: a child that could not start may have no pipes.
  const watchdog = watch(child.on('error', ignore));
  const drained = new Promise((resolve) => child.once('close', resolve));
  let running = true;
  const ended = new Promise<string>((resolve) => {
    child.on('error', (error: NodeJS.ErrnoException) => {
      resolve(`could not start: ${error.code === 'ENOENT' ? `the command "${command}" was not found` : error.message}`);
    });
    child.once('exit', (code, signal) =>
      resolve(code === null ? `was ended by ${String(signal)}` : `exited with code ${code}`),
    );
  }).then(async (problem) => {
    running = false;
    signalGroup(child, 'SIGKILL');
    watchdog?.kill('SIGKILL');
    // Its last words may still be in the pipe, which a process that left the group could hold open for ever.
    await atMost(graceMilliseconds, drained);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    events.closed(problem);
  });

  child.stdin.on('error', ignore);
  const blanks = new FloodMeter();
  readLines(
    child.stdout,
    (frame) => events.frame(frame),
    () => blanks.admit(),
  );
  pace(child.stdout, () => events.flooding() || blanks.flooding);
  relayLog(child.stderr, events);

  const write = (text: string): void => {
    if (child.stdin.writableLength > 4 * maxFrameBytes) events.closed('has stopped reading its input');
    else child.stdin.write(`${text}\n`);
  };
  return {
    request: (_id, text) => write(text),
    post(text) {
      write(text);
      return Promise.resolve();
    },
    abandon: () => false,
    agreed: ignore,
    listen: ignore,
    async close() {
      child.stdin.end();
      for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
        await atMost(graceMilliseconds, ended);
        if (running) signalGroup(child, signal);
      }
      await ended;
    },
  };
}

/**
 * A killed gateway cannot clean up. This shell waits on a pipe that closes when the gateway dies, however it dies, and
 * then ends the group. On Windows, the job that Node puts its children in does the same.
 */
function watch({ pid }: ChildProcess): ChildProcess | undefined {
  if (windows || pid === undefined) return undefined;
  const script = 'read -r _; kill -s TERM -- "-$1"; sleep 1; kill -s KILL -- "-$1"';
  return spawn('/bin/sh', ['-c', script, 'securetoolkit-watchdog', String(pid)], {
    detached: true,
    env: { PATH: '/usr/bin:/bin' },
    stdio: ['pipe', 'ignore', 'ignore'],
  }).on('error', ignore);
}

function signalGroup(child: ChildProcessWithoutNullStreams, signal: NodeJS.Signals): void {
  if (child.pid === undefined) return;
  try {
    if (windows) child.kill(signal);
    else process.kill(-child.pid, signal);
  } catch {
    // The group is already gone.
  }
}

function relayLog(stream: Readable, events: LinkEvents): void {
  const meter = new FloodMeter();
  let rest = '';
  const log = (line: string): void => {
    if (meter.admit() && line.trim() !== '') events.logged(line.slice(0, maxLogLine));
  };
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = (rest + chunk).split(/\r?\n/);
    rest = (lines.pop() ?? '').slice(0, maxLogLine);
    lines.forEach(log);
  });
  stream.on('end', () => log(rest));
  pace(stream, () => meter.flooding);
}
