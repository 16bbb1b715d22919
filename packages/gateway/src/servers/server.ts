import { dirname, resolve } from 'node:path';
import { InputError, parseDuration, type Passing, type Policy, type ServerEntry } from '@securetoolkit/guard';
import { childEnvironment, expand } from './environment.js';

/** Which servers to start: the command if there is one, and otherwise the policy's `servers`. */
export interface ServerChoice {
  readonly policy?: Pick<Policy, 'servers' | 'base' | 'pass' | 'source'> | undefined;
  readonly command?: readonly string[] | undefined;
  /** Names of environment variables to hand on to `command`. */
  readonly variables?: readonly string[] | undefined;
}

export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly folder: string;
}

export interface Endpoint {
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
}

/** A server with its variables expanded and its folders made absolute. It may hold secrets. */
export interface Server {
  readonly name: string;
  readonly address: Program | Endpoint;
  readonly prefix: string;
  readonly base: string | undefined;
  /** Milliseconds for which a request may go without a result or progress. */
  readonly timeout: number;
  readonly pass: Passing;
}

const defaultTimeout = '5m';
const longestTimer = 2 ** 31 - 1;

export function chooseServers({ policy = {}, command = [], variables = [] }: ServerChoice): Server[] {
  const folder = policy.source === undefined ? process.cwd() : dirname(policy.source.file);
  const server = (name: string, entry: ServerEntry, address: Program | Endpoint): Server => {
    const base = entry.base ?? policy.base;
    return {
      name,
      address,
      prefix: entry.prefix ?? '',
      base: base === undefined ? undefined : resolve(folder, base),
      timeout: Math.min(parseDuration(entry.timeout ?? defaultTimeout) * 1000, longestTimer),
      pass: { ...policy.pass, ...entry.pass },
    };
  };

  const [program, ...args] = command;
  if (program !== undefined) {
    const env = childEnvironment(Object.fromEntries(variables.map((name) => [name, expand(`\${${name}}`, '--env')])));
    return [server('server', {}, { command: program, args, env, folder })];
  }
  const entries = Object.entries(policy.servers ?? {});
  if (entries.length === 0) {
    throw new InputError(
      'There is no server to start. List one under "servers" in the policy, or give its command after "--".',
    );
  }
  return entries.map(([name, entry]) => {
    const place = policy.source?.locate(['servers', name]);
    const where = `${place === undefined ? '' : `${place.file}:${place.line}:${place.column}: `}The server "${name}"`;
    return server(name, entry, addressOf(entry, folder, where));
  });
}

function addressOf(entry: ServerEntry, folder: string, where: string): Program | Endpoint {
  const expandAll = (values: Readonly<Record<string, string>> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expand(value, where)]));

  if (entry.command !== undefined) {
    const args = (entry.args ?? []).map((argument) => expand(argument, where));
    return { command: expand(entry.command, where), args, env: childEnvironment(expandAll(entry.env)), folder };
  }
  if (entry.type === 'sse') {
    throw new InputError(`${where} uses the retired HTTP+SSE transport. Give the URL of its Streamable HTTP endpoint.`);
  }
  const url = URL.parse(expand(entry.url ?? '', where));
  if (url === null || !/^https?:$/.test(url.protocol))
    throw new InputError(`${where} needs a command, or an http or https URL.`);
  return { url, headers: expandAll(entry.headers) };
}
