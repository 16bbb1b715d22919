import { validatePolicySnapshot } from '@securetoolkit/policy';
import { canonicalize, validateRegistrySnapshot } from '@securetoolkit/requests';
import { LRUCache } from 'lru-cache';
import { digestOf, ownerOf } from '../session/names.js';
import { assemble } from './assemble.js';
import { checkArguments } from './check-arguments.js';
import { readsRealNames } from './clauses.js';
import type { CompiledPolicy, CompileOptions, PolicyProblem } from './compiled.js';
import type { Policy, Tool } from './policy.js';
import { PolicyError } from './problems.js';
import { readPolicy } from './read-policy.js';
import { registerTools } from './register.js';
import type { Statement } from './statement.js';

const rememberedPeople = 256;

export interface PolicyReport {
  readonly errors: readonly PolicyProblem[];
  readonly warnings: readonly PolicyProblem[];
}

/** Every problem of a policy, in the order of its file. Without tools, every problem that can be known without them. */
export function checkPolicy(policy: unknown, tools?: readonly Tool[]): PolicyReport {
  const { statement, problems } = readPolicy(policy);
  if (tools) checkArguments(statement, registerTools(statement.tools, tools, { eager: true }, problems), problems);
  return { errors: problems.errors, warnings: problems.warnings };
}

/** Checks a policy against the tools and makes it ready to decide, or throws a `PolicyError` with every error. */
export function compilePolicy(policy: Policy, tools: readonly Tool[], options: CompileOptions = {}): CompiledPolicy {
  const { statement, problems } = readPolicy(policy);
  const registered = registerTools(statement.tools, tools, options, problems);
  checkArguments(statement, registered, problems);
  const { errors, warnings, source } = problems;
  if (errors.length > 0) throw new PolicyError(errors);

  const meaning = meaningOf(statement);
  const registry = validateRegistrySnapshot({
    id: 'tools',
    tools: [...registered.values()].map(({ definition }) => definition),
  });
  const checked = { statement, source, registered, registry, id: digestOf('policy', meaning) };
  const common = {
    meaning,
    requiresPasskey: statement.requiresPasskey,
    questionSeconds: statement.questionSeconds,
    warnings,
  };
  if (!readsRealNames(statement)) {
    const compiled: CompiledPolicy = { ...common, ...assemble(checked, undefined), forPerson: () => compiled };
    return compiled;
  }

  const people = new LRUCache<string, CompiledPolicy>({ max: rememberedPeople });
  const forPerson: CompiledPolicy['forPerson'] = (person) => {
    const owner = ownerOf(person);
    const compiled = people.get(owner) ?? { ...common, ...assemble(checked, person), forPerson };
    people.set(owner, compiled);
    return compiled;
  };
  const allowingNothing = validatePolicySnapshot({ version: 1, id: checked.id, rules: [] });
  return { ...common, ...assemble(checked, undefined), snapshot: allowingNothing, forPerson };
}

/** A statement without its places. Sets of operands are sorted, and one operand is the same as a list of one. */
function meaningOf(statement: Statement): string {
  const sets = ['in', 'glob', 'within', 'host', 'domain'];
  const text = JSON.stringify(statement, (key, value: unknown) => {
    if (key === 'at' || key === 'named') return undefined;
    return sets.includes(key) ? [value].flat().sort() : value;
  });
  return canonicalize(JSON.parse(text));
}
