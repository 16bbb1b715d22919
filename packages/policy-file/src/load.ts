import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import {
  checkPolicy,
  InputError,
  messageOf,
  PolicyError,
  visible,
  type Policy,
  type PolicyProblem,
  type PolicySource,
} from '@securetoolkit/guard';
import { readYaml } from './yaml.js';

const maxBytes = 4 * 1024 * 1024;

/** Reads a policy file, or throws a `PolicyError` with every error that can be known without the tools. */
export async function loadPolicy(file: string): Promise<Policy> {
  return parsePolicy(await readText(file), file);
}

/** As `loadPolicy`, for text. `file` is named in errors, and folders in the policy are relative to it. */
export function parsePolicy(text: string, file: string): Policy {
  const policy = parseUnchecked(text, file);
  refuse(checkPolicy(policy).errors);
  return policy as Policy;
}

/** Reads only the YAML, so that `checkPolicy` can report errors of shape together with those against the tools. */
export async function loadUncheckedPolicy(file: string): Promise<unknown> {
  return parseUnchecked(await readText(file), file);
}

function parseUnchecked(text: string, file: string): unknown {
  if (Buffer.byteLength(text) > maxBytes) throw tooLarge(file);
  const { data, locate, problems } = readYaml(text, file);
  refuse(problems);
  const source: PolicySource = { file: resolve(file), locate };
  return { ...data, source };
}

function refuse(problems: readonly PolicyProblem[]): void {
  if (problems.length > 0) throw new PolicyError(problems);
}

function tooLarge(file: string): InputError {
  return new InputError(`${visible(file)}: A policy file can be at most ${maxBytes / 1024 / 1024} MiB.`);
}

async function readText(file: string): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: maxBytes })).catch((error: unknown) => {
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    const cause = missing
      ? 'There is no such policy file. "securetoolkit init" writes one.'
      : `The policy cannot be read (${messageOf(error)}).`;
    throw new InputError(visible(`${file}: ${cause}`), { cause: error });
  });
  if (bytes.length > maxBytes) throw tooLarge(file);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    throw new InputError(`${visible(file)}: The policy is not UTF-8 text. Save it as UTF-8.`, { cause: error });
  }
}
