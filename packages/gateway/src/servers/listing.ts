import { InputError, messageOf, type Tool } from '@securetoolkit/guard';
import { ignore } from '../waiting.js';
import { capableGreeting } from '../wire/eras.js';
import { methodNotFound } from '../wire/errors.js';
import type { Fields } from '../wire/verbatim.js';
import { connectorFor } from './connect.js';
import type { Caller } from './dialogue.js';
import { ServerFailure } from './link.js';
import { Run } from './run.js';
import { chooseServers, type Server, type ServerChoice } from './server.js';

/** A tool's whole definition as its server gave it, but for the prefix on its name. Only the name has been checked. */
export interface ToolDefinition {
  readonly name: string;
  readonly description?: string | undefined;
  readonly inputSchema: object;
  readonly [key: string]: unknown;
}

export interface ServerTools {
  /** Its name in the policy, or `server` for a command. */
  readonly server: string;
  /** Absolute. */
  readonly base: string | undefined;
  readonly tools: readonly ToolDefinition[];
}

const keptLogLines = 10;

/** Starts the servers, lists their tools and stops them. Throws an `InputError` that says why if any cannot be listed. */
export async function listServerTools(choice: ServerChoice): Promise<ServerTools[]> {
  const outcomes = await Promise.allSettled(chooseServers(choice).map(listOne));
  const problems = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [messageOf(outcome.reason)] : []));
  if (problems.length > 0) throw new InputError(problems.join('\n'));
  return outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
}

/** The tools of all servers as a guard takes them, each with its server's `base`. Two of one name are an `InputError`. */
export function toolsForGuard(servers: readonly ServerTools[]): Tool[] {
  const owners = new Map<string, string>();
  return servers.flatMap(({ server, base, tools }) =>
    tools.map(({ name, description, inputSchema }) => {
      const owner = owners.get(name);
      if (owner !== undefined) {
        throw new InputError(
          `The servers "${owner}" and "${server}" both have a tool named "${name}". Give one of them a "prefix".`,
        );
      }
      owners.set(name, server);
      return { name, description, inputSchema, base };
    }),
  );
}

/** Where a server lists a name twice, its first definition stands. */
export async function toolsOf<Who extends Caller>(run: Run<Who>, { prefix }: Server): Promise<ToolDefinition[]> {
  const listed: Fields[] = run.capabilities.tools === undefined ? [] : await run.list('tools/list', 'tools');
  const tools = new Map<string, ToolDefinition>();
  for (const tool of listed) {
    if (typeof tool.name !== 'string' || tools.has(tool.name)) continue;
    tools.set(tool.name, { ...tool, name: prefix + tool.name } as ToolDefinition);
  }
  return [...tools.values()];
}

export function startFailure(server: Server, error: unknown): ServerFailure {
  return error instanceof ServerFailure
    ? error
    : new ServerFailure(server.name, `could not start: ${messageOf(error)}`);
}

async function listOne(server: Server): Promise<ServerTools> {
  let log: string[] = [];
  const run = new Run(server, await connectorFor(server), {
    asked: () => Promise.reject(methodNotFound()),
    logged: (line) => (log = [...log, `  ${line}`].slice(-keptLogLines)),
    notified: ignore,
    doubted: ignore,
    closed: ignore,
    warn: ignore,
  });
  try {
    await run.greet(capableGreeting);
    return { server: server.name, base: server.base, tools: await toolsOf(run, server) };
  } catch (error) {
    throw new InputError([startFailure(server, error).message, ...log].join('\n'));
  } finally {
    await run.dialogue.close('was stopped');
  }
}
