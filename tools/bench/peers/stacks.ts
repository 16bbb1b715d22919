import { hash, randomUUID } from 'node:crypto';
import { Ajv } from 'ajv';
import canonicalize from 'canonicalize';
import { parse, toSafeNumberOrThrow } from 'lossless-json';
import type { Arguments, PlainCall, PlainTool } from '../workload.js';
import type { Engine } from './engines.js';

/** As many records as our memory store keeps. */
const kept = 10_000;

function schemaCheck(tools: readonly PlainTool[]): (tool: string, args: unknown) => args is Arguments {
  const ajv = new Ajv();
  const validators = new Map(tools.map(({ name, inputSchema }) => [name, ajv.compile(inputSchema)]));
  return (tool, args): args is Arguments => validators.get(tool)?.(args) === true;
}

/** Parses, validates and decides. It binds nothing, runs nothing and records nothing. */
export function bareDecision(tools: readonly PlainTool[], allows: Engine): (call: PlainCall) => boolean {
  const fits = schemaCheck(tools);
  return ({ tool, args: text }) => {
    const args: unknown = JSON.parse(text);
    return fits(tool, args) && allows(tool, args);
  };
}

/**
 * The guard's job from libraries: a strict parse, the schema, a digest of the canonical form, the decision, single use
 * and two chained audit records. It has no flow protection, and its digests are not keyed.
 */
export function libraryStack(
  tools: readonly PlainTool[],
  allows: Engine,
): (call: PlainCall, execute: (args: Arguments) => unknown) => Promise<boolean> {
  const fits = schemaCheck(tools);
  const strictNumber = (text: string): number => toSafeNumberOrThrow(text);
  const consumed = new Map<string, string>();
  const log: { body: string; link: string }[] = [];
  let [sequence, link] = [0, ''];
  const record = (facts: object): void => {
    const body = JSON.stringify(facts);
    link = hash('sha256', link + body, 'base64url');
    log[sequence++ % kept] = { body, link };
  };

  return async ({ tool, args: text }, execute) => {
    const args = parse(text, undefined, strictNumber);
    if (!fits(tool, args) || !allows(tool, args)) return false;
    const digest = hash('sha256', `${tool}\n${canonicalize(args) ?? ''}`, 'base64url');
    const id = randomUUID();
    if (consumed.has(id)) return false;
    if (consumed.size === kept) consumed.clear();
    consumed.set(id, digest);
    record({ time: Date.now(), user: 'ada@example.com', session: 'chat', event: 'consumption', tool, id, digest });
    await execute(args);
    record({ time: Date.now(), user: 'ada@example.com', session: 'chat', event: 'outcome', tool, id });
    return true;
  };
}
