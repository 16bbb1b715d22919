import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { InputError, memoryStore, type Person, type Store, type Tool } from '@securetoolkit/guard';
import type { StoreOptions } from './options.js';

/** Over stdio and at a terminal, the user is the account that started the command. */
export function localPerson(): Person {
  try {
    return { user: userInfo().username };
  } catch (error) {
    // A container often runs under a number that has no name.
    if (!process.getuid) throw error;
    return { user: `uid-${process.getuid()}` };
  }
}

/** Says so if `--state` names a folder that is not there. */
export function stateAbsence({ state, store }: StoreOptions): string | undefined {
  if (store !== undefined || state === undefined || existsSync(state)) return undefined;
  return `There is no state folder at ${state}. Give the same --state as the gateway has.`;
}

export async function openStore({ state, store }: StoreOptions): Promise<Store> {
  if (store === 'memory') return memoryStore();
  const key = process.env.SECURETOOLKIT_KEY;
  if (store === undefined) return (await import('@securetoolkit/store-sqlite')).sqliteStore({ folder: state, key });
  if (!/^postgres(?:ql)?:/i.test(store)) {
    throw new InputError(
      '--store and SECURETOOLKIT_STORE take a postgres:// URL or "memory". Name a folder with --state.',
    );
  }
  if (key === undefined) {
    throw new InputError(
      'A shared store needs a key. Set SECURETOOLKIT_KEY, on every replica, to the output of "openssl rand -hex 32".',
    );
  }
  return (await import('@securetoolkit/store-postgres')).postgresStore({ url: store, key });
}

/** Reads `--tools FILE`: a list of MCP tool definitions, an object with one under `tools`, or a whole JSON-RPC answer. */
export async function readTools(file: string): Promise<Tool[]> {
  return (await import('./tool-list.js')).readToolList(file);
}
