import { resolve } from 'node:path';
import {
  checkPolicy,
  InputError,
  PolicyError,
  visible,
  type Policy,
  type PolicyProblem,
  type PolicySource,
} from '@securetoolkit/guard';
import { readTextFile } from './text-file.js';
import { readYaml } from './yaml.js';

const maxMebibytes = 4;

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
  if (Buffer.byteLength(text) > maxMebibytes * 2 ** 20)
    throw new InputError(`${visible(file)}: A policy can be at most ${maxMebibytes} MiB.`);
  const { data, locate, problems } = readYaml(text, file);
  refuse(problems);
  const source: PolicySource = { file: resolve(file), locate };
  return { ...data, source };
}

function refuse(problems: readonly PolicyProblem[]): void {
  if (problems.length > 0) throw new PolicyError(problems);
}

function readText(file: string): Promise<string> {
  return readTextFile(file, {
    maxMebibytes,
    ifMissing: 'There is no such policy file. "securetoolkit init" writes one.',
  });
}
