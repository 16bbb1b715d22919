import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError, lockFileOf, messageOf, type Policy } from '@securetoolkit/guard';
import { fieldsOf, isFields, type Fields } from '../wire/verbatim.js';

/** The server is part of a pin, so that another cannot take over a tool's calls by copying its definition. */
export interface Pin {
  readonly server: string;
  readonly definition: Fields;
}

export type Pins = ReadonlyMap<string, Pin>;

const version = 1;

export function lockFileFor({ source }: Pick<Policy, 'source'>): string {
  return lockFileOf(source?.file ?? resolve('securetoolkit.yaml'));
}

/** A file that cannot be read is an error, never a fresh start: that would accept every change. */
export function readLock(file: string): Pins {
  if (!existsSync(file)) return new Map();
  const unreadable = (problem: string): InputError =>
    new InputError(`${file} ${problem}. Restore it, or delete it to pin every tool afresh.`);
  let lock: Fields;
  try {
    lock = fieldsOf(JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file))));
  } catch (error) {
    throw unreadable(`cannot be read as JSON (${messageOf(error)})`);
  }
  if (typeof lock.version === 'number' && lock.version > version) {
    throw new InputError(
      `${file} has version ${lock.version}, and this SecureToolKit reads version ${version}. Upgrade it.`,
    );
  }
  if (lock.version !== version || !isFields(lock.tools)) throw unreadable('is not a lock file');
  return new Map(
    Object.entries(lock.tools).map(([name, pin]) => {
      const { server, definition } = fieldsOf(pin);
      if (typeof server !== 'string' || !isFields(definition)) throw unreadable(`has a damaged entry for "${name}"`);
      return [name, { server, definition }];
    }),
  );
}

/** Sets these pins and keeps the others. The file is replaced whole, so no reader meets half of it. */
export function writePins(file: string, pins: Pins): void {
  const tools = [...new Map([...readLock(file), ...pins])].sort(([left], [right]) => (left < right ? -1 : 1));
  const draft = `${file}.${randomUUID()}`;
  writeFileSync(draft, `${JSON.stringify({ version, tools: Object.fromEntries(tools) }, null, 2)}\n`, { flush: true });
  renameSync(draft, file);
}

/** The order of keys means nothing, and some servers change it with every start. */
export function samePin(left: Pin, right: Pin): boolean {
  if (left.server !== right.server) return false;
  const [first, second] = [JSON.stringify(left.definition), JSON.stringify(right.definition)];
  return first === second || isDeepStrictEqual(JSON.parse(first), JSON.parse(second));
}
