import { dirname } from 'node:path';
import { InputError, messageOf, type JsonObject } from '@securetoolkit/guard';
import { listServerTools, type ToolDefinition } from '../servers/listing.js';
import { classify } from './classify.js';
import { isGateway, serversIn, type ClientConfiguration, type ClientServer } from './client/configuration.js';
import { clientEntry, type Launch } from './client/entry.js';
import { relocated, workspaceOf } from './client/places.js';
import { Secrets, type Variable } from './client/secrets.js';
import { policyText, trustedFolders, type DraftedServer } from './document.js';

export type { Launch };

export interface StarterOptions {
  /** Where the policy will be, as an absolute path. */
  readonly file: string;
  /** The URL of the policy's JSON Schema, for editors. */
  readonly schema: string;
  readonly launch: Launch;
  readonly client?: ClientConfiguration | undefined;
  /** One more server, as it would be started from the working directory. */
  readonly command?: readonly string[] | undefined;
  /** Names of environment variables to hand on to `command`. */
  readonly variables?: readonly string[] | undefined;
}

export interface StarterServer {
  /** As the client knows it. */
  readonly name: string;
  readonly preset: string | undefined;
  readonly prefix: string | undefined;
  readonly tools: number;
  /** How many of the tools no preset knew. */
  readonly guessed: number;
}

/** Names and messages in it come from the client's file and from servers: show them as untrusted text. */
export interface Starter {
  readonly policy: string;
  readonly entry: JsonObject;
  readonly servers: readonly StarterServer[];
  readonly trustedFolders: readonly string[];
  /** The variables in the entry whose values the person must fill in. */
  readonly toCopy: readonly string[];
  /** The servers that could not be listed, and are therefore not in the policy. */
  readonly failures: readonly { readonly name: string; readonly problem: string }[];
  readonly warnings: readonly string[];
}

interface Listed {
  readonly server: ClientServer;
  readonly secrets: Secrets;
  readonly tools: readonly ToolDefinition[];
}

export async function draft(options: StarterOptions): Promise<Starter> {
  const { file, schema, launch, client } = options;
  const configured = client ? serversIn(client) : { section: ['mcpServers'], servers: [] };
  const warnings: string[] = [];
  const workspace = client && workspaceOf(client.file);
  const wanted = configured.servers.filter((server) => isWanted(server, workspace, warnings));
  const starts = [
    ...wanted.map((server) => ({ server, from: workspace ?? process.cwd() })),
    ...commandServer(options).map((server) => ({ server, from: process.cwd() })),
  ];

  const taken = new Map<string, Variable>();
  const outcomes = await Promise.all(starts.map(({ server, from }) => list(server, from, file, taken)));
  const listed = outcomes.filter((outcome) => 'tools' in outcome);
  const failures = outcomes.filter((outcome) => 'problem' in outcome);
  const servers = settleNames(listed, dirname(file));
  warnings.push(...servers.flatMap(({ unusable }) => unusable.map((problem) => `${problem} It is left out.`)));
  if (!servers.some(({ tools }) => tools.length > 0)) {
    throw new InputError(
      [
        ...failures.map(({ problem }) => problem),
        ...warnings,
        'There is no tool to protect, so nothing was written.',
      ].join('\n'),
    );
  }

  const variables = [...new Set(listed.flatMap(({ secrets }) => secrets.variables))];
  return {
    policy: policyText(servers, schema),
    entry: clientEntry(
      launch,
      configured,
      servers.flatMap(({ entry }) => entry.command ?? []),
      variables,
    ),
    servers: servers.map(({ original, preset, entry, tools }) => ({
      name: original,
      preset: preset?.name,
      prefix: entry.prefix,
      tools: tools.length,
      guessed: tools.filter(({ why }) => why !== undefined).length,
    })),
    trustedFolders: trustedFolders(servers),
    toCopy: variables.filter(({ toCopy }) => toCopy).map(({ name }) => name),
    failures,
    warnings,
  };
}

function isWanted(server: ClientServer, workspace: string | undefined, warnings: string[]): boolean {
  const warn = (text: string): number => warnings.push(`The server "${server.name}" ${text}`);
  if (server.disabled || isGateway(server)) {
    warn(`${server.disabled ? 'is disabled' : 'already goes through SecureToolKit'}, and is left as it is.`);
    return false;
  }
  if (server.cwd !== undefined)
    warn('has a "cwd", but will start in the folder of the policy. Relative paths were made absolute.');
  if (workspace === undefined && JSON.stringify(server).includes('${workspace')) {
    warn(`follows the open workspace. The policy fixes that to ${process.cwd()}.`);
  }
  return true;
}

function commandServer({ file, command: [command, ...args] = [], variables = [] }: StarterOptions): ClientServer[] {
  if (command === undefined) return [];
  const missing = variables.find((name) => process.env[name] === undefined);
  if (missing !== undefined)
    throw new InputError('--env takes the name of an environment variable that is set, without a value.');
  const env = Object.fromEntries(variables.map((name) => [name, process.env[name] ?? '']));
  return [{ name: 'server', command, args, env, headers: {}, place: { file, line: 1, column: 1 } }];
}

async function list(
  server: ClientServer,
  workspace: string,
  file: string,
  taken: Map<string, Variable>,
): Promise<Listed | Starter['failures'][number]> {
  const { name, type, place } = server;
  let secrets: Secrets | undefined;
  try {
    secrets = new Secrets(relocated(server, workspace, dirname(file)), taken);
    const entry = { ...secrets.revealed, ...(type === 'sse' && { type }) };
    const [found] = await listServerTools({
      policy: { servers: { [name]: entry }, source: { file, locate: () => place } },
    });
    return { server, secrets, tools: found?.tools ?? [] };
  } catch (error) {
    const cause = secrets
      ? secrets.redact(messageOf(error))
      : `The server "${name}" cannot be read: ${messageOf(error)}`;
    const unknown =
      secrets?.variables.filter(({ value }) => value === undefined).map((variable) => variable.name) ?? [];
    return {
      name,
      problem: unknown.length === 0 ? cause : `${cause}\nSet ${unknown.join(' and ')} in this terminal, and try again.`,
    };
  }
}

/** Gives each server a plain name of its own, and a prefix if an earlier one has a tool of the same name. */
function settleNames(listed: readonly Listed[], folder: string): (DraftedServer & { original: string })[] {
  const names = new Set<string>();
  const toolNames = new Set<string>();
  return listed.map(({ server, secrets: { entry }, tools }) => {
    const stem =
      server.name
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .match(/[a-z\d]+/gi)
        ?.join('-')
        .slice(0, 24) ?? 'server';
    const clashes = (prefix: string): boolean => tools.some((tool) => toolNames.has(prefix + tool.name));
    let name = stem;
    for (let count = 2; names.has(name) || clashes(`${name}_`); count++) name = `${stem}-${count}`;
    const prefix = clashes('') ? `${name}_` : '';
    names.add(name);
    for (const tool of tools) toolNames.add(prefix + tool.name);

    const classification = classify(tools, { command: entry.command ?? '', args: entry.args ?? [], folder }, prefix);
    const base = classification.preset?.base;
    return {
      ...classification,
      name,
      original: server.name,
      entry: { ...entry, ...(base && { base }), ...(prefix && { prefix }) },
    };
  });
}
