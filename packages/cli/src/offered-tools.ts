import { listServerTools, toolsForGuard, unsetVariables } from '@securetoolkit/gateway';
import { InputError, type Policy, type Tool } from '@securetoolkit/guard';
import { readTools } from './opening.js';
import type { ToolSourceOptions } from './options.js';
import { withServerBase } from './server-base.js';

export interface OfferedTools {
  /** Where a definition is unknown, a stand-in that takes any arguments. */
  readonly tools: readonly Tool[];
  /** The policy's tools that have only a stand-in. */
  readonly unknown: readonly string[];
  /** Why some definitions are unknown. */
  readonly gaps: readonly string[];
  /** Why servers that were started gave no list. */
  readonly failures: readonly string[];
}

/** The tools that a policy is about: from a file, from a command, or from its own servers. */
export async function offeredTools(
  policy: Policy,
  command: readonly string[],
  options: ToolSourceOptions,
): Promise<OfferedTools> {
  const complete = (tools: Tool[]): OfferedTools => ({ tools, unknown: [], gaps: [], failures: [] });
  if (options.tools !== undefined) {
    if (command.length > 0) throw new InputError('Give either --tools or a command, not both.');
    return complete(withServerBase(await readTools(options.tools), policy));
  }
  if (command.length > 0)
    return complete(toolsForGuard(await listServerTools({ policy, command, variables: options.env })));

  const servers = Object.entries(policy.servers ?? {});
  const gaps = servers.length === 0 ? ['The policy has no servers, and neither --tools nor a command was given.'] : [];
  const failures: string[] = [];
  const listings = servers.map(async ([name, entry]) => {
    const unset = unsetVariables(entry);
    if (unset.length > 0) {
      gaps.push(
        `The server ${JSON.stringify(name)} was not started, since this terminal lacks ${unset.join(' and ')}.`,
      );
      return [];
    }
    return listServerTools({ policy: { ...policy, servers: { [name]: entry } } }).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      failures.push(error.message);
      return [];
    });
  });
  const tools = toolsForGuard((await Promise.all(listings)).flat());
  if (gaps.length + failures.length === 0) return complete(tools);
  const names = new Set(tools.map(({ name }) => name));
  const unknown = Object.keys(policy.tools).filter((name) => !names.has(name));
  const standIns = unknown.map((name) => ({ name, inputSchema: { type: 'object' } }));
  return { tools: [...tools, ...standIns], unknown, gaps, failures };
}
