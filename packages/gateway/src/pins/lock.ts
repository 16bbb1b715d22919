import { randomUUID } from 'node:crypto';
import { readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError, lockFileOf, messageOf, type Policy } from '@securetoolkit/guard';
import { fieldsOf, isFields, type Fields } from '../wire/verbatim.js';
import { entryFault, lockFault, syntaxFault } from './lock-faults.js';

/** The server is part of a pin, so that another cannot take over a tool's calls by copying its definition. */
export interface Pin {
  readonly server: string;
  readonly definition: Fields;
}

export type Pins = ReadonlyMap<string, Pin>;

const version = 1;
const maxBytes = 64 * 2 ** 20;
const tooLarge = 'A lock file can be at most 64 MiB.';

export function lockFileFor({ source }: Pick<Policy, 'source'>): string {
  return lockFileOf(source?.file ?? resolve('securetoolkit.yaml'));
}

/** A file that cannot be read is an error, never a fresh start: that would accept every change. */
export function readLock(file: string): Pins {
  const bytes = readBytes(file);
  if (bytes === undefined) return new Map();
  let lock: Fields;
  try {
    lock = fieldsOf(JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)));
  } catch {
    throw syntaxFault(file, bytes);
  }
  if (typeof lock.version === 'number' && lock.version > version) {
    throw new InputError(
      `${file} has version ${lock.version}, and this SecureToolKit reads version ${version}. Upgrade it.`,
    );
  }
  if (lock.version !== version || !isFields(lock.tools))
    throw entryFault(file, bytes, [], `This is not a lock file, which has "version": ${version} and "tools".`);
  return new Map(
    Object.entries(lock.tools).map(([name, pin]) => {
      const { server, definition } = fieldsOf(pin);
      if (typeof server === 'string' && isFields(definition)) return [name, { server, definition }];
      throw entryFault(
        file,
        bytes,
        ['tools', name],
        `The damaged entry "${name}" needs a "server" and a "definition".`,
      );
    }),
  );
}

function readBytes(file: string): Buffer | undefined {
  try {
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (size === undefined) return undefined;
    if (size <= maxBytes) return readFileSync(file);
  } catch (error) {
    throw lockFault(file, `It cannot be read (${messageOf(error)}).`);
  }
  throw lockFault(file, tooLarge);
}

/** Sets these pins and keeps the others. The file is replaced whole, so no reader meets half of it. */
export function writePins(file: string, pins: Pins): void {
  const tools = [...new Map([...readLock(file), ...pins])].sort(([left], [right]) => (left < right ? -1 : 1));
  const text = `${JSON.stringify({ version, tools: Object.fromEntries(tools) }, null, 2)}\n`;
  // Written, it would stop the next start.
  if (Buffer.byteLength(text) > maxBytes) throw new InputError(`${file}: These pins do not fit. ${tooLarge}`);
  const draft = `${file}.${randomUUID()}`;
  writeFileSync(draft, text, { flush: true });
  renameSync(draft, file);
}

/** The order of keys means nothing, and some servers change it with every start. */
export function samePin(left: Pin, right: Pin): boolean {
  if (left.server !== right.server) return false;
  const [first, second] = [JSON.stringify(left.definition), JSON.stringify(right.definition)];
  return first === second || isDeepStrictEqual(JSON.parse(first), JSON.parse(second));
}
