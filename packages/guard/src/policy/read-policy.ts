import { policyLimits } from '@securetoolkit/policy';
import { parseDuration } from './duration.js';
import { absoluteFolder } from './folders.js';
import type { Policy, PolicySource } from './policy.js';
import { Problems, quote } from './problems.js';
import { readRules } from './read-rules.js';
import { readShape } from './read-shape.js';
import { readTool } from './read-tools.js';
import { sortedBy, type Statement } from './statement.js';
import { checkKindsAreUsed, readTrusted } from './trusted.js';

const usualQuestion = '1d';
const longestQuestion = '7d';

/** Finds all that is wrong with a policy in itself. The statement is whole only if there is no error. */
export function readPolicy(given: unknown): { statement: Statement; problems: Problems } {
  const { source, data } = detachSource(given);
  const problems = new Problems(source);
  const policy = readShape(data, problems);
  if (Object.keys(policy.tools).length > policyLimits.tools)
    problems.error(['tools'], `A policy can list at most ${policyLimits.tools.toLocaleString('en')} tools.`, 'key');
  const wellShaped = problems.errors.length === 0;

  const tools = Object.entries(policy.tools).map(([name, tool]) => readTool(name, tool, problems));
  const statement = {
    base: policy.base === undefined ? null : absoluteFolder(policy.base, source),
    tools: sortedBy('name', tools),
    trusted: readTrusted(policy.trusted, problems),
    rules: readRules(policy.rules, new Map(tools.map((tool) => [tool.name, tool])), problems),
    requiresPasskey: policy.approvals?.require === 'passkey',
    questionSeconds: parseDuration(policy.approvals?.expire ?? usualQuestion),
  };
  if (statement.questionSeconds > parseDuration(longestQuestion))
    problems.error(['approvals', 'expire'], `A question can stay open for at most ${longestQuestion}.`);
  checkServers(policy, problems);
  if (wellShaped) checkKindsAreUsed(statement.trusted, tools, problems);
  return { statement, problems };
}

function detachSource(given: unknown): { source: PolicySource | undefined; data: unknown } {
  if (typeof given !== 'object' || given === null || !('source' in given)) return { source: undefined, data: given };
  const { source, ...data } = given as { source?: Partial<PolicySource> | null };
  if (source === undefined) return { source, data };
  return typeof source?.locate === 'function'
    ? { source: source as PolicySource, data }
    : { source: undefined, data: given };
}

function checkServers({ servers = {} }: Policy, problems: Problems): void {
  for (const [name, server] of Object.entries(servers)) {
    if ((server.command === undefined) === (server.url === undefined)) {
      problems.error(['servers', name], `The server ${quote(name)} needs either "command" or "url".`, 'key');
      continue;
    }
    const [has, lacks, stray] =
      server.url === undefined
        ? (['command', 'url', ['headers']] as const)
        : (['url', 'command', ['args', 'env']] as const);
    for (const key of stray) {
      if (server[key])
        problems.error(['servers', name, key], `"${key}" goes with "${lacks}", and this server has "${has}".`, 'key');
    }
  }
}
