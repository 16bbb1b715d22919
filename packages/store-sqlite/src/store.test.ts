import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setImmediate } from 'node:timers/promises';
import { InputError, StoreError } from '@securetoolkit/guard';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { claim } from '../../guard/test/store-contract.js';
import { temporaryFolder } from '../test/folder.js';
import { editDatabase } from '../test/edit.js';
import { sqliteStore } from './store.js';

let folder: string;
let keyFile: string;
let databaseFile: string;
beforeEach(() => {
  folder = temporaryFolder();
  keyFile = join(folder, 'key');
  databaseFile = join(folder, 'store.db');
  return () => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
  };
});

async function open(options: object = { folder }) {
  const store = await sqliteStore(options);
  onTestFinished(() => store.close());
  return store;
}

const modeOf = (...path: string[]) => (statSync(join(...path)).mode & 0o777).toString(8);

test('keeps its folder and every file in it private', async () => {
  chmodSync(folder, 0o755);
  const store = await open();
  await store.commit(claim('a'));
  expect([modeOf(folder), store.paths]).toEqual(['700', [folder]]);
  expect(readdirSync(folder).map((name) => `${name} ${modeOf(folder, name)}`)).toEqual(
    ['key', 'store.db', 'store.db-shm', 'store.db-wal'].map((name) => `${name} 600`),
  );
});

test.runIf(process.platform === 'linux')('defaults to the state folder of the user', async () => {
  vi.stubEnv('XDG_STATE_HOME', folder);
  expect((await open({})).paths).toEqual([join(folder, 'securetoolkit')]);
});

test('finds its key and data again, also after an editor saved the key file', async () => {
  const first = await open();
  await first.commit(claim('a'));
  await first.close();
  writeFileSync(keyFile, `\ufeff${readFileSync(keyFile, 'utf8').trim()}\r\n\r\n`);
  const second = await open();
  expect([second.key, await second.commit(claim('a'))]).toEqual([first.key, 'a']);
});

test('writes no key file when given a key', async () => {
  expect((await open({ folder, key: '07'.repeat(32) })).key).toEqual(new Uint8Array(32).fill(7));
  expect(existsSync(keyFile)).toBe(false);
});

test('refuses a key file that others can read, with the fix', async () => {
  await open();
  chmodSync(keyFile, 0o640);
  await expect(open()).rejects.toThrow(`chmod 600 '${keyFile}'`);
});

test('never gives a database a new key', async () => {
  await open();
  writeFileSync(keyFile, '');
  await expect(open()).rejects.toThrow(`The key file ${keyFile} holds 0 bytes`);
  rmSync(keyFile);
  await expect(open()).rejects.toThrow(`The key file ${keyFile} is missing`);
  expect(existsSync(keyFile)).toBe(false);
});

test('refuses a newer schema, a damaged database and a file for a folder', async () => {
  await (await open()).close();
  editDatabase(databaseFile, 'PRAGMA user_version = 2');
  await expect(open()).rejects.toThrow(/schema version 2.*upgrade/);
  writeFileSync(databaseFile, 'not a database, '.repeat(99));
  await expect(open()).rejects.toThrow(StoreError);
  await expect(open()).rejects.toThrow('file is not a database');
  await expect(open({ folder: keyFile })).rejects.toThrow(InputError);
});

test('syncs a group only if one of its changes is durable', async () => {
  const store = await open();
  const exec = vi.spyOn(DatabaseSync.prototype, 'exec');
  const level = () => exec.mock.contexts[0].prepare('PRAGMA synchronous').get().synchronous;
  const [normal, full] = [1, 2];
  await store.commit({ ...claim('a'), durable: false });
  expect(level()).toBe(normal);
  await Promise.all([store.commit({ ...claim('b'), durable: false }), store.commit(claim('c'))]);
  expect(level()).toBe(full);
});

test('waits for another writer without stopping the event loop, but not for ever', async () => {
  const store = await open();
  const holder = new DatabaseSync(databaseFile);
  holder.exec('BEGIN IMMEDIATE');
  const waiting = store.commit(claim('a'));
  await setImmediate();
  expect(await store.get('a')).toBeUndefined();
  holder.exec('COMMIT');
  expect(await waiting).toBeUndefined();

  holder.exec('BEGIN IMMEDIATE');
  let time = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (time += 4000));
  await expect(store.commit(claim('b'))).rejects.toThrow('database is locked');
  holder.close();
  expect(await store.commit(claim('b'))).toBeUndefined();
});
