import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { needs } from '../../../tools/workspace/needs.js';

/** A real server of the test's own, which listens only on a socket in a temporary folder. */
export interface Postgres {
  /** The URL of a new, empty database. */
  createDatabase(): Promise<string>;
  /** `immediate` is a crash: whatever the server had not written is lost. */
  stop(mode?: 'fast' | 'immediate'): Promise<void>;
  start(): Promise<void>;
  restart(mode?: 'fast' | 'immediate'): Promise<void>;
  /** Acts as a full disk: no file of the server can grow past this size. Needs Linux's `prlimit`. */
  limitFileSize(bytes: number | 'unlimited'): Promise<void>;
  /** Stops the server, and removes its files. */
  destroy(): Promise<void>;
}

const run = promisify(execFile);
const debian = '/usr/lib/postgresql';
const installed = existsSync(debian) ? readdirSync(debian).map((version) => join(debian, version, 'bin')) : [];
const programs = [...installed.reverse(), ...(process.env.PATH ?? '').split(delimiter)].find((folder) =>
  existsSync(join(folder, 'initdb')),
);

/** For `describe.runIf`. */
export function needsPostgres(): boolean {
  return needs('a PostgreSQL server (initdb and pg_ctl)', programs !== undefined);
}

export async function startPostgres(): Promise<Postgres> {
  const folder = mkdtempSync(join(tmpdir(), 'stk-pg-'));
  const data = join(folder, 'data');
  // The server refuses to run as root.
  const account = process.getuid?.() === 0 ? await accountOf('postgres') : undefined;
  if (account) await run('chown', ['postgres', folder]);
  const program = (name: string, ...args: string[]) =>
    run(join(programs ?? '', name), ['-D', data, ...args], { cwd: folder, ...account });

  const urlOf = (database: string) => `postgres://postgres@localhost/${database}?host=${encodeURIComponent(folder)}`;
  const settings = `-c listen_addresses='' -c unix_socket_directories='${folder}'`;
  const start = async () => void (await program('pg_ctl', '-w', '-l', join(folder, 'log'), '-o', settings, 'start'));
  const stop = async (mode = 'fast') => void (await program('pg_ctl', '-w', '-m', mode, 'stop'));

  await program('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  await start();
  let databases = 0;
  return {
    async createDatabase() {
      const name = `test_${++databases}`;
      await sql(urlOf('postgres'), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    start,
    stop,
    async restart(mode) {
      await stop(mode);
      await start();
    },
    async limitFileSize(bytes) {
      const limit = (pid: number) => run('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`], { ...account });
      await limit(parseInt(readFileSync(join(data, 'postmaster.pid'), 'utf8')));
      const children = await sql<{ pid: number }>(urlOf('postgres'), 'SELECT pid FROM pg_stat_activity');
      // One that has ended since needs no limit.
      await Promise.allSettled(children.map(({ pid }) => limit(pid)));
    },
    async destroy() {
      if (existsSync(join(data, 'postmaster.pid'))) await stop('immediate');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Runs SQL on a connection of its own, as someone with the database's password but not the key could. */
export async function sql<Row extends object = Record<string, unknown>>(
  url: string,
  text: string,
  values?: unknown[],
): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query<Row>(text, values)).rows;
  } finally {
    await client.end();
  }
}

async function accountOf(name: string): Promise<{ uid: number; gid: number }> {
  const id = async (flag: string) => Number((await run('id', [flag, name])).stdout);
  return { uid: await id('-u'), gid: await id('-g') };
}
