import { validatePolicySnapshot } from '@securetoolkit/policy';
import { canonicalize, validateRegistrySnapshot } from '@securetoolkit/requests';
import { LRUCache } from 'lru-cache';
import { digestOf, ownerOf } from '../session/names.js';
import { checkArguments } from './check-arguments.js';
import { readsRealNames } from './clauses.js';
import { compileRules, type CompiledRules } from './compile-rules.js';
import { compileTool } from './compile-tool.js';
import type { CompiledPolicy, CompileOptions, PolicyProblem } from './compiled.js';
import type { Policy, PolicySource, Tool } from './policy.js';
import { PolicyError } from './problems.js';
import { readPolicy } from './read-policy.js';
import { registerTools, type RegisteredTool } from './register.js';
import type { Statement } from './statement.js';

const rememberedPeople = 256;

export type Compiler = (tools: readonly Tool[]) => CompiledPolicy;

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
  return compilerOf(policy, options)(tools);
}

/** As `compilePolicy`, for tools that change: the policy is read, and its rules compiled, only once. */
export function compilerOf(policy: Policy, options: CompileOptions): Compiler {
  const { statement, problems: ownProblems } = readPolicy(policy);
  let bind: ReturnType<typeof binderOf> | undefined;
  return (tools) => {
    const problems = ownProblems.copy();
    const registered = registerTools(statement.tools, tools, options, problems);
    checkArguments(statement, registered, problems);
    const { errors, warnings, source } = problems;
    if (errors.length > 0) throw new PolicyError(errors);
    bind ??= binderOf(statement, source);
    return bind([...registered.values()], warnings);
  };
}

function binderOf(
  statement: Statement,
  source: PolicySource | undefined,
): (registered: readonly RegisteredTool[], warnings: readonly PolicyProblem[]) => CompiledPolicy {
  const { requiresPasskey, questionSeconds } = statement;
  const meaning = meaningOf(statement);
  const checked = { statement, source, id: digestOf('policy', meaning) };
  const impersonal = compileRules(checked, undefined);

  return (registered, warnings) => {
    const registry = validateRegistrySnapshot({ id: 'tools', tools: registered.map(({ definition }) => definition) });
    const policyOf = (compiled: CompiledRules, forPerson: CompiledPolicy['forPerson']): CompiledPolicy => {
      const { snapshot, rules, trusts } = compiled;
      const tools = new Map(
        registered.map((tool) => [tool.stated.name, compileTool(tool, registry, checked, compiled)]),
      );
      return { meaning, requiresPasskey, questionSeconds, warnings, snapshot, rules, trusts, tools, forPerson };
    };
    if (!readsRealNames(statement)) {
      const shared: CompiledPolicy = policyOf(impersonal, () => shared);
      return shared;
    }

    const people = new LRUCache<string, CompiledPolicy>({ max: rememberedPeople });
    const forPerson: CompiledPolicy['forPerson'] = (person) => {
      const owner = ownerOf(person);
      const personal = people.get(owner) ?? policyOf(compileRules(checked, person), forPerson);
      people.set(owner, personal);
      return personal;
    };
    const allowingNothing = validatePolicySnapshot({ version: 1, id: checked.id, rules: [] });
    return policyOf({ ...impersonal, snapshot: allowingNothing }, forPerson);
  };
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
